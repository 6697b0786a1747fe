package transit

import (
	"context"
	"errors"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
)

const (
	maxFilterValues = 200
	pageSize        = 1000
	// maxPages is far beyond any account, and stops a server that never ends its list.
	maxPages = 100

	byGateway    = "transit-gateway-id"
	byAttachment = "transit-gateway-attachment-id"
)

// errNoList is a 200 without the list element. The SDK takes even an empty body for an answer
// with no items, which would look like a deletion.
var errNoList = errors.New("the answer holds no list")

// api holds the EC2 client only inside closures. Once a field leads to it, the linker keeps every
// one of its methods, which adds 20 MB to the plugin.
type api struct {
	gateways    call[Gateway]
	attachments call[Attachment]
	peerings    call[Peering]
}

func newAPI(client *ec2.Client) api {
	return api{gatewaysCall(client), attachmentsCall(client), peeringsCall(client)}
}

// call is one describe action.
type call[T any] struct {
	action string
	page   func(ctx context.Context, filters []types.Filter, token *string) (items []T, next *string, err error)
}

// describe returns at least the items that match the ids. It sends them as a filter, because in a
// list of ids, one that is missing fails the whole call.
func (c call[T]) describe(ctx context.Context, region *Region, filter string, ids []string) ([]T, error) {
	if region.filtersFail.Load() {
		return c.pages(ctx, nil)
	}
	var all []T
	for values := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), maxFilterValues) {
		items, err := c.pages(ctx, []types.Filter{{Name: &filter, Values: values}})
		// AWS does not promise that a filter ignores a missing id. Where it does not, one
		// unfiltered list costs far less than a search for the culprits.
		if code := aws.ErrorCode(err); strings.HasSuffix(code, ".NotFound") || strings.HasSuffix(code, ".Malformed") {
			region.filtersFail.Store(true)
			return c.pages(ctx, nil)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// pages reads on until there is no token, since a page may be empty and still carry one.
func (c call[T]) pages(ctx context.Context, filters []types.Filter) ([]T, error) {
	var (
		all   []T
		token *string
	)
	for range maxPages {
		items, next, err := c.page(ctx, filters, token)
		all = append(all, items...)
		switch last := sdk.ToString(next) == ""; {
		case err != nil:
			return nil, err
		case last && items == nil, !last && *next == sdk.ToString(token):
			return nil, errNoList
		case last:
			return all, nil
		}
		token = next
	}
	return nil, errNoList
}

func gatewaysCall(client *ec2.Client) call[Gateway] {
	return call[Gateway]{"ec2:DescribeTransitGateways", func(ctx context.Context, filters []types.Filter, token *string) ([]Gateway, *string, error) {
		out, err := client.DescribeTransitGateways(ctx,
			&ec2.DescribeTransitGatewaysInput{Filters: filters, NextToken: token, MaxResults: sdk.Int32(pageSize)})
		if err != nil {
			return nil, nil, err
		}
		return convert(out.TransitGateways, gatewayOf), out.NextToken, nil
	}}
}

func attachmentsCall(client *ec2.Client) call[Attachment] {
	return call[Attachment]{"ec2:DescribeTransitGatewayAttachments", func(ctx context.Context, filters []types.Filter, token *string) ([]Attachment, *string, error) {
		out, err := client.DescribeTransitGatewayAttachments(ctx,
			&ec2.DescribeTransitGatewayAttachmentsInput{Filters: filters, NextToken: token, MaxResults: sdk.Int32(pageSize)})
		if err != nil {
			return nil, nil, err
		}
		return convert(out.TransitGatewayAttachments, attachmentOf), out.NextToken, nil
	}}
}

func peeringsCall(client *ec2.Client) call[Peering] {
	return call[Peering]{"ec2:DescribeTransitGatewayPeeringAttachments", func(ctx context.Context, filters []types.Filter, token *string) ([]Peering, *string, error) {
		out, err := client.DescribeTransitGatewayPeeringAttachments(ctx,
			&ec2.DescribeTransitGatewayPeeringAttachmentsInput{Filters: filters, NextToken: token, MaxResults: sdk.Int32(pageSize)})
		if err != nil {
			return nil, nil, err
		}
		return convert(out.TransitGatewayPeeringAttachments, peeringOf), out.NextToken, nil
	}}
}

// convert keeps a missing list nil, and an empty one empty.
func convert[From, To any](items []From, one func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
