package main

import (
	"bytes"
	_ "embed"
	"go/format"
	"strings"
	"text/template"
)

var (
	//go:embed table.go.tmpl
	tableTemplate string
	//go:embed page.md.tmpl
	pageTemplate string
)

func render(text string, services []*service) ([]byte, error) {
	parsed, err := template.New("").Funcs(template.FuncMap{
		"code": func(names []string) string { return "`" + strings.Join(names, "`, `") + "`" },
	}).Parse(text)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, services)
	return out.Bytes(), err
}

func renderTable(services []*service) ([]byte, error) {
	source, err := render(tableTemplate, services)
	if err != nil {
		return nil, err
	}
	return format.Source(source)
}
