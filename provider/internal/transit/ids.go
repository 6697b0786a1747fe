package transit

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
)

// The prefixes of ids. Only well-formed ids reach a filter, where * and ? would be wildcards.
const (
	gatewayPrefix    = "tgw-"
	attachmentPrefix = "tgw-attach-"
	routeTablePrefix = "tgw-rtb-"
	vpcPrefix        = "vpc-"
	exampleDigits    = "0123456789abcdef0"
)

// Ref is an id and, if it was given as an ARN, the region in that.
type Ref struct {
	ID, Region string
}

// ParseGateway reads the id or ARN of a transit gateway.
func ParseGateway(text string) (Ref, error) {
	ref := split(text)
	switch {
	case isID(ref.ID, gatewayPrefix):
		return ref, nil
	case strings.HasPrefix(ref.ID, attachmentPrefix):
		return Ref{}, fmt.Errorf("%q is an attachment: give it as the attachmentId of a WaitForTransitGatewayAttachment", text)
	case strings.HasPrefix(ref.ID, vpcPrefix):
		return Ref{}, fmt.Errorf("%q is a VPC, not a gateway such as %s: to wait for its attachment, list it in the vpcIds of a WaitForTransitGateway", text, gatewayPrefix+exampleDigits)
	case strings.HasPrefix(ref.ID, routeTablePrefix):
		return Ref{}, fmt.Errorf("%q is a route table, not a gateway such as %s: to wait for an association, use a WaitForTransitGatewayAttachment with associated", text, gatewayPrefix+exampleDigits)
	default:
		return Ref{}, fmt.Errorf("%q is not a transit gateway id such as %s, or its ARN", text, gatewayPrefix+exampleDigits)
	}
}

// ParseAttachment reads the id or ARN of an attachment.
func ParseAttachment(text string) (Ref, error) {
	ref := split(text)
	switch {
	case isID(ref.ID, attachmentPrefix):
		return ref, nil
	case isID(ref.ID, gatewayPrefix):
		return Ref{}, fmt.Errorf("%q is a gateway: use a WaitForTransitGateway, or give it as transitGatewayId with a resourceId", text)
	case strings.HasPrefix(ref.ID, vpcPrefix):
		return Ref{}, fmt.Errorf("%q is a VPC: give it as resourceId, with a transitGatewayId", text)
	default:
		return Ref{}, fmt.Errorf("%q is not an attachment id such as %s", text, attachmentPrefix+exampleDigits)
	}
}

// ParseVpcID reads the id of a VPC.
func ParseVpcID(text string) (string, error) {
	if id := split(text).ID; isID(id, vpcPrefix) {
		return id, nil
	}
	return "", fmt.Errorf("%q is not a VPC id such as %s; for other attachments, use a WaitForTransitGatewayAttachment", text, vpcPrefix+exampleDigits)
}

// ParseResourceID reads the id of whatever is attached. Its forms are many and grow, from a VPN's
// id to a Direct Connect gateway's UUID, so only what can never be attached is refused.
func ParseResourceID(text string) (string, error) {
	id := strings.TrimSpace(text)
	lower := strings.ToLower(id)
	malformedVpc := strings.HasPrefix(lower, vpcPrefix) && !isID(lower, vpcPrefix)
	otherKind := strings.HasPrefix(lower, routeTablePrefix) || strings.HasPrefix(lower, "subnet-")
	if malformedVpc || otherKind || !strings.Contains(id, "-") || !madeOf(lower, letters+digits+"-_:/.") {
		return "", fmt.Errorf("%q is not the id of something to attach, such as %s or vpn-%s", text, vpcPrefix+exampleDigits, exampleDigits)
	}
	return id, nil
}

// ParseRegion reads the name of a region, which becomes part of a host name.
func ParseRegion(text string) (string, error) {
	region := strings.ToLower(strings.TrimSpace(text))
	parts := strings.Split(region, "-")
	valid := len(parts) >= 3 && madeOf(parts[len(parts)-1], digits)
	for _, word := range parts[:len(parts)-1] {
		valid = valid && madeOf(word, letters)
	}
	if !valid {
		return "", fmt.Errorf("%q is not an AWS region such as us-east-1", text)
	}
	return region, nil
}

// split leaves text that is not an EC2 ARN whole, to be judged as an id.
func split(text string) Ref {
	text = strings.ToLower(strings.TrimSpace(text))
	if parsed, err := arn.Parse(text); err == nil && parsed.Service == "ec2" {
		if region, err := ParseRegion(parsed.Region); err == nil {
			_, id, _ := strings.Cut(parsed.Resource, "/")
			return Ref{ID: id, Region: region}
		}
	}
	return Ref{ID: text}
}

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

func isID(text, prefix string) bool {
	number, ok := strings.CutPrefix(text, prefix)
	return ok && (len(number) == 8 || len(number) == 17) && madeOf(number, digits+"abcdef")
}

func madeOf(text, alphabet string) bool { return text != "" && strings.Trim(text, alphabet) == "" }
