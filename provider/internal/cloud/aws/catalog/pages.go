package catalog

import (
	"context"
	"errors"
	"reflect"

	sdk "github.com/aws/aws-sdk-go-v2/aws"

	"github.com/pulumi-wait/pulumi-wait/provider/internal/cloud/aws"
)

const maxPages = 100

var errTooManyPages = errors.New("too many pages")

// paging names the field in which a page gives the way to the next, and the one in which that is sent back.
type paging struct{ received, sent string }

// pagings are in order of preference: beside a NextMarker, a Marker is only the request's echo.
var pagings = []paging{{"NextToken", "NextToken"}, {"NextMarker", "Marker"}, {"Marker", "Marker"}}

func (o *Operation) paging() (paging, bool) {
	for _, p := range pagings {
		_, receives := o.output.FieldByName(p.received)
		if _, sends := o.input.FieldByName(p.sent); receives && sends {
			return p, true
		}
	}
	return paging{}, false
}

// pages returns the last page with the lists of all, or else an error: a part of a list proves nothing.
func (c *Call) pages(ctx context.Context, config sdk.Config) (reflect.Value, error) {
	paging, paged := c.paging()
	var (
		all   reflect.Value
		token string
	)
	for range maxPages {
		input := c.newInput()
		if token != "" {
			input.Elem().FieldByName(paging.sent).Set(reflect.ValueOf(new(token)))
		}
		output, err := c.send(ctx, config, input.Interface())
		if err != nil {
			if token != "" {
				err = laterPageError(err)
			}
			return all, err
		}
		page, next := reflect.ValueOf(output), ""
		if paged {
			next = takeToken(page.Elem(), paging)
		}
		if next == "" && !c.mayBeEmpty && isUnfinished(page.Elem()) || next != "" && next == token {
			return all, errUnreadable
		}
		if all.IsValid() {
			prependLists(page.Elem(), all.Elem())
		}
		if all, token = page, next; token == "" {
			return all, nil
		}
	}
	return all, errTooManyPages
}

// laterPageError keeps "not found" for a page's token from counting as "not found" for the target.
func laterPageError(err error) error {
	if aws.Classify(err, "").Cause == aws.Rejected {
		return errUnreadable
	}
	return err
}

// takeToken also clears the fields, which mean nothing once the pages are joined.
func takeToken(page reflect.Value, paging paging) string {
	token := sdk.ToString(page.FieldByName(paging.received).Interface().(*string))
	for _, name := range []string{paging.received, paging.sent} {
		if field := page.FieldByName(name); field.IsValid() {
			field.SetZero()
		}
	}
	return token
}

// isUnfinished reports whether a last page has no field at all, or says that more follows. The SDK
// takes a reply without its list for one with an empty list, which would look like a deletion.
func isUnfinished(page reflect.Value) bool {
	truncated := page.FieldByName("IsTruncated")
	return isBlank(page) || truncated.Kind() == reflect.Bool && truncated.Bool()
}

func isBlank(value reflect.Value) bool {
	inner := reflect.Indirect(value)
	if inner.Kind() != reflect.Struct || inner.Type() == timeType {
		return value.IsZero()
	}
	for _, field := range fieldsOf(inner) {
		if !isBlank(field) {
			return false
		}
	}
	return true
}

func prependLists(page, earlier reflect.Value) {
	for name, list := range fieldsOf(earlier) {
		if list.Kind() == reflect.Slice && !list.IsNil() {
			page.FieldByName(name).Set(reflect.AppendSlice(list, page.FieldByName(name)))
		}
	}
}
