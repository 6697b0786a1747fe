package digitalocean

import (
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// ExampleID shows the form of an id.
const ExampleID = "4de7ac8b-495b-4884-9a69-1050c6793cd6"

// ParseID reads a UUID, in the one form that the API writes.
func ParseID(text string) (id string, ok bool) {
	id = strings.ToLower(strings.TrimSpace(text))
	if parsed, err := uuid.Parse(id); err != nil || parsed.String() != id {
		return "", false
	}
	return id, true
}

// ParseNumber reads the id of a droplet, an image or an action.
func ParseNumber(text string) (id string, ok bool) {
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 63)
	if err != nil || number == 0 {
		return "", false
	}
	return strconv.FormatUint(number, 10), true
}
