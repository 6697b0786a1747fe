package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// phrasesFile tells the scrubber which words are the product's own.
const phrasesFile = "provider/internal/scrub/phrases.txt"

var (
	verb     = regexp.MustCompile(`%[-+#\d.\[\]]*[a-zA-Z%]|\n`)
	twoWords = regexp.MustCompile(`[a-zA-Z]\S* +\S*[a-zA-Z]`)
)

// phrases lists the runs of two or more words in the provider's string literals, one to a line.
func phrases(repository fs.FS) ([]byte, error) {
	var found []string
	err := fs.WalkDir(repository, "provider", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(path.Dir(name), "test") {
			return err
		}
		source, err := fs.ReadFile(repository, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err == nil {
			found = append(found, phrasesIn(file)...)
		}
		return err
	})
	slices.Sort(found)
	return []byte(strings.Join(slices.Compact(found), "\n") + "\n"), err
}

// phrasesIn leaves out struct tags and the descriptions for the schema, which no message holds.
func phrasesIn(file *ast.File) (found []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType:
			return false
		case *ast.FuncDecl:
			return node.Name.Name != "Annotate"
		case *ast.KeyValueExpr:
			key, _ := node.Key.(*ast.Ident)
			return key == nil || key.Name != "Description" && key.Name != "Example"
		case *ast.BasicLit:
			text, _ := strconv.Unquote(node.Value)
			for _, piece := range verb.Split(text, -1) {
				if twoWords.MatchString(piece) {
					found = append(found, strings.TrimSpace(piece))
				}
			}
		}
		return true
	})
	return found
}
