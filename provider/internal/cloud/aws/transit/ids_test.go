package transit

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
)

const (
	numberPattern = `([0-9a-f]{8}|[0-9a-f]{17})`
	regionPattern = `[a-z]+(-[a-z]+)+-[0-9]+`
)

func TestIDsAndARNsAreReadInAnyCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number, region := rapid.StringMatching(numberPattern).Draw(t, "number"), rapid.StringMatching(regionPattern).Draw(t, "region")
		for id, parse := range map[string]func(string) (Ref, error){"tgw-" + number: ParseGateway, "tgw-attach-" + number: ParseAttachment} {
			ref, err := parse(" " + strings.ToUpper(id) + "\n")
			require.NoError(t, err)
			assert.Equal(t, Ref{ID: id}, ref)

			ref, err = parse("arn:aws-us-gov:ec2:" + region + ":123456789012:transit-gateway/" + id)
			require.NoError(t, err)
			assert.Equal(t, Ref{id, region}, ref)
		}
	})
}

func errorOf[T any](_ T, err error) error { return err }

func TestARefusalShowsTheWay(t *testing.T) {
	for _, c := range []struct {
		err  error
		want string
	}{
		{errorOf(ParseGateway(attach1)), "attachmentId of a WaitForTransitGatewayAttachment"},
		{errorOf(ParseGateway(vpc1)), "vpcIds"},
		{errorOf(ParseGateway("tgw-rtb-01234567")), "associated"},
		{errorOf(ParseGateway("tgw-*")), `such as "tgw-0123456789abcdef0"`},
		{errorOf(ParseGateway("arn:aws:ram:us-east-1:1:resource-share/" + tgw)), "or its ARN"},
		{errorOf(ParseAttachment(tgw)), "use a WaitForTransitGateway"},
		{errorOf(ParseAttachment(vpc1)), "resourceId"},
		{errorOf(ParseAttachment("tgw-attach-123")), `such as "tgw-attach-`},
		{errorOf(ParseVpcID("vpn-01234567")), "WaitForTransitGatewayAttachment"},
		{errorOf(ParseResourceID("subnet-01234567")), `such as "vpc-`},
		{errorOf(ParseResourceID("vpc-123")), `such as "vpc-`},
		{errorOf(aws.ParseRegion("us-east-1a")), `such as "us-east-1"`},
		{errorOf(ParseGatewayStates([]string{"failed"})), "pending, available, modifying"},
		{errorOf(ParseGatewayStates([]string{"availbale"})), "did you mean available?"},
		{errorOf(ParseAttachmentStates([]string{"pending-acceptance"})), "did you mean pendingAcceptance?"},
	} {
		assert.ErrorContains(t, c.err, c.want)
	}
}

func TestAnythingThatCanBeAttachedIsAResource(t *testing.T) {
	for _, id := range []string{vpc1, tgw, attach1, "vpn-01234567", "11460968-4ac1-4fd3-bdb2-00599EXAMPLE", "arn:aws:network-firewall:us-east-1:1:firewall/Edge"} {
		parsed, err := ParseResourceID(id)
		require.NoError(t, err)
		assert.Equal(t, id, parsed)
	}
}

func TestStatesIgnoreCaseAndRepeats(t *testing.T) {
	states, err := ParseAttachmentStates([]string{"PENDINGACCEPTANCE", " Available", "available"})
	require.NoError(t, err)
	assert.Equal(t, States{pendingAcceptance, available}, states)

	states, err = ParseGatewayStates(nil)
	require.NoError(t, err)
	assert.Equal(t, untilAvailable, states)
}

// FuzzParsers checks that nothing but a plain id or region gets through to a filter or a host name.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{"", tgw, attach1, vpc1, "tgw-0123456?", "us-east-1", "us-east-1.example.com/-1", "arn:aws:ec2:a.b-c-1:1:x/" + tgw, "arn:aws:ec2:us-east-1:1:x/" + tgw} {
		f.Add(seed)
	}
	whole := func(pattern string) *regexp.Regexp { return regexp.MustCompile("^(" + pattern + ")?$") }
	gateway, attachment := whole("tgw-"+numberPattern), whole("tgw-attach-"+numberPattern)
	vpc, region := whole("vpc-"+numberPattern), whole(regionPattern)
	f.Fuzz(func(t *testing.T, text string) {
		check := func(form *regexp.Regexp, parsed string, err error) {
			assert.Regexp(t, form, parsed)
			assert.Equal(t, err != nil, parsed == "")
		}
		ref, err := ParseGateway(text)
		check(gateway, ref.ID, err)
		assert.Regexp(t, region, ref.Region)
		ref, err = ParseAttachment(text)
		check(attachment, ref.ID, err)
		parsed, err := ParseVpcID(text)
		check(vpc, parsed, err)
		parsed, err = aws.ParseRegion(text)
		check(region, parsed, err)
		parsed, err = ParseResourceID(text)
		check(whole(`[^*?\s]+`), parsed, err)
	})
}
