package transit

import "strings"

// query is what one wait needs to see. It asks for no more, so that it needs no more permissions.
type query struct {
	gateway string
	// The attachments wanted are the one with this id, or all those of this gateway.
	attachment, attachmentsOf string
	// resource narrows a gateway's attachments to those of one resource.
	resource string
	// peering asks for both sides of any peering attachment among them.
	peering bool
}

// view is what one round saw for one query.
type view struct {
	region      string
	gateway     *Gateway
	attachments []Attachment
}

// add takes the attachments of a resource, or all if none is named.
func (v *view) add(attachments []Attachment, resource string) {
	for _, attachment := range attachments {
		if resource == "" || strings.EqualFold(attachment.ResourceID, resource) {
			v.attachments = append(v.attachments, attachment)
		}
	}
}
