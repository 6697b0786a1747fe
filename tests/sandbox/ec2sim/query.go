package ec2sim

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxFilters      = 50
	maxFilterValues = 200
	minResults      = 5
	maxResults      = 1000
)

// action is what sets one describe call apart from the others.
type action struct {
	idParameter string
	// filters are the names that it accepts. The first is the id's.
	filters     []string
	errorPrefix string
	listElement string
	rows        func(*Sim, caller) []row
}

// row is one object: its XML, and the values of its action's filters, in their order.
type row struct {
	item   any
	values []string
}

var wellFormedID = regexp.MustCompile(`^tgw-(attach-)?([0-9a-f]{8}|[0-9a-f]{17})$`)

// selected applies the ids and filters of a request.
func (a action) selected(rows []row, form url.Values, strict bool) ([]row, *apiError) {
	ids := numbered(form, a.idParameter+".%d")
	if len(ids) > 0 && form.Has("MaxResults") {
		return nil, badRequest("InvalidParameterCombination")
	}
	mustExist := ids
	wanted := map[int][]string{}
	if len(ids) > 0 {
		wanted[0] = ids
	}
	names, total := numbered(form, "Filter.%d.Name"), 0
	for i, name := range names {
		column := slices.Index(a.filters, name)
		if column < 0 {
			return nil, badRequest("InvalidParameterValue")
		}
		wanted[column] = numbered(form, fmt.Sprintf("Filter.%d.Value.%%d", i+1))
		total += len(wanted[column])
		if strict && column == 0 {
			mustExist = wanted[column]
		}
	}
	if len(names) > maxFilters || total > maxFilterValues {
		return nil, badRequest("FilterLimitExceeded")
	}
	for _, id := range mustExist {
		if !wellFormedID.MatchString(id) {
			return nil, badRequest(a.errorPrefix + ".Malformed")
		}
		if !slices.ContainsFunc(rows, func(r row) bool { return r.values[0] == id }) {
			return nil, badRequest(a.errorPrefix + ".NotFound")
		}
	}
	for column, patterns := range wanted {
		rows = slices.DeleteFunc(rows, func(r row) bool { return !matchesAny(patterns, r.values[column]) })
	}
	return rows, nil
}

func matchesAny(patterns []string, value string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if !strings.ContainsAny(pattern, "*?") {
			return pattern == value
		}
		matched, _ := path.Match(pattern, value)
		return matched
	})
}

// numbered collects the parameters whose names count up from 1.
func numbered(form url.Values, format string) []string {
	var values []string
	for n := 1; form.Has(fmt.Sprintf(format, n)); n++ {
		values = append(values, form.Get(fmt.Sprintf(format, n)))
	}
	return values
}

type describeResponse struct {
	XMLName   xml.Name
	RequestID string `xml:"requestId"`
	List      struct {
		XMLName xml.Name
		Items   []any `xml:"item"`
	}
	NextToken string `xml:"nextToken,omitempty"`
}

// page returns at most size rows. A page of size 0 always carries a token.
func (a action) page(rows []row, form url.Values, size int) (any, *apiError) {
	asked, err := strconv.Atoi(cmp.Or(form.Get("MaxResults"), strconv.Itoa(maxResults)))
	if err != nil || asked < minResults || asked > maxResults {
		return nil, badRequest("InvalidParameterValue")
	}
	from, err := strconv.Atoi(cmp.Or(form.Get("NextToken"), "0"))
	if err != nil || from < 0 {
		return nil, badRequest("InvalidPaginationToken")
	}
	from = min(from, len(rows))
	to := min(from+min(asked, size), len(rows))

	response := describeResponse{RequestID: "1"}
	response.XMLName = xml.Name{Space: "http://ec2.amazonaws.com/doc/2016-11-15/", Local: form.Get("Action") + "Response"}
	response.List.XMLName.Local = a.listElement
	for _, r := range rows[from:to] {
		response.List.Items = append(response.List.Items, r.item)
	}
	if to < len(rows) || size == 0 {
		response.NextToken = strconv.Itoa(to)
	}
	return response, nil
}
