package guide

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// block is the YAML between two fences, of which the first is at line.
type block struct {
	line int
	yaml strings.Builder
}

// fieldError is a mistake in one field of a block.
type fieldError struct {
	field string
	error
}

func inField(field string, err error) error {
	if err == nil {
		return nil
	}
	return fieldError{field, err}
}

// read decodes the block of a kind, if the section has one, and passes it on.
func read[T any](s *section, kind string, use func(T) error) error {
	b := s.blocks[kind]
	if b == nil {
		return nil
	}
	var data T
	decoder := yaml.NewDecoder(strings.NewReader(b.yaml.String()))
	decoder.KnownFields(true)
	if err := decoder.Decode(&data); err != nil && !errors.Is(err, io.EOF) {
		return b.explain(kind, err)
	}
	err := use(data)
	if err == nil {
		return nil
	}
	line := b.line
	if wrong, ok := errors.AsType[fieldError](err); ok {
		line = b.lineOf(wrong.field)
	}
	return &lineError{line, fmt.Errorf("%s: %w", kind, err)}
}

// lineOf returns the line of a field, or that of the block if the field is absent.
func (b *block) lineOf(field string) int {
	for i, line := range strings.Split(b.yaml.String(), "\n") {
		if strings.HasPrefix(line, field+":") {
			return b.line + 1 + i
		}
	}
	return b.line
}

var (
	yamlPlace   = regexp.MustCompile(`line (\d+): (.*)`)
	yamlUnknown = regexp.MustCompile(`^field (.*) not found in type`)
)

// explain rewords an error of the YAML library, which counts lines from the fence and speaks of Go's types.
func (b *block) explain(kind string, err error) error {
	line, reason := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := yamlPlace.FindStringSubmatch(reason); match != nil {
		line, _ = strconv.Atoi(match[1]) // it is all digits
		reason = match[2]
	}
	switch unknown := yamlUnknown.FindStringSubmatch(reason); {
	case unknown != nil:
		reason = fmt.Sprintf("there is no field %q", unknown[1])
	case strings.Contains(reason, "into []"):
		reason = "this must be a list, such as [a, b]"
	case strings.HasPrefix(reason, "cannot unmarshal") && !strings.HasSuffix(reason, "into string"):
		reason = `this must be fields, each written "name: value"`
	default:
		reason += " (put text in 'single quotes' if it holds a colon or starts with a sign such as * or [)"
	}
	return &lineError{b.line + line, fmt.Errorf("%s: %s", kind, reason)}
}
