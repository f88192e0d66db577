package runfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
)

// array is nested lists of numbers, flattened.
type array struct {
	shape  []int
	values []float64
}

// readArray reads lists nested to the given depth; what describes them for an error.
func readArray(name string, raw json.RawMessage, depth int, what string) (array, error) {
	if !json.Valid(raw) {
		return array{}, fmt.Errorf("%s must be %s", name, what)
	}
	r := arrayReader{array{shape: make([]int, depth)}, raw}
	if where, problem := r.read(0); problem != "" {
		return array{}, fmt.Errorf("%s must be %s, but %s%s %s", name, what, name, where, problem)
	}
	return r.array, nil
}

// arrayReader walks valid JSON. Decoding that into a tree would take fifty times its size.
type arrayReader struct {
	array
	rest []byte
}

// take passes over a mark, if it comes next.
func (r *arrayReader) take(mark string) (found bool) {
	r.rest, found = bytes.CutPrefix(bytes.TrimSpace(r.rest), []byte(mark))
	return found
}

func (r *arrayReader) read(level int) (where, problem string) {
	if level == len(r.shape) {
		return "", r.number()
	}
	if !r.take("[") {
		return "", "is not a list"
	}
	length := 0
	for ; !r.take("]"); length++ {
		r.take(",")
		if where, problem := r.read(level + 1); problem != "" {
			return fmt.Sprintf("[%d]%s", length, where), problem
		}
	}
	switch first := r.shape[level]; {
	case length == 0:
		return "", "is empty"
	case first != 0 && length != first:
		return "", fmt.Sprintf("has length %d where the first has length %d", length, first)
	}
	r.shape[level] = length
	return "", ""
}

func (r *arrayReader) number() (problem string) {
	end := bytes.IndexAny(r.rest, ",]")
	if end < 0 {
		end = len(r.rest)
	}
	v, err := strconv.ParseFloat(string(bytes.TrimSpace(r.rest[:end])), 64)
	if err != nil || !nn.Bounded(v) {
		return fmt.Sprintf("is not a number of size up to %g", limits.Magnitude)
	}
	r.values, r.rest = append(r.values, v), r.rest[end:]
	return ""
}
