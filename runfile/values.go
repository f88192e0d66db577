package runfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
)

var ranges = map[string]limits.Range{
	"hidden": {Min: 1, Max: limits.FileWidth, Whole: true},
	"rate":   {Min: 1e-12, Max: 1e6},
	"batch":  {Min: 1, Max: limits.Rows, Whole: true},
	"l1":     {Max: 1e6},
	"l2":     {Max: 1e6},
	"clip":   {Min: 1e-12, Max: 1e12},
	"epochs": {Max: limits.Epochs, Whole: true},
	"seed":   {Max: limits.Seed, Whole: true},
}

// checker reads fields with their defaults, and keeps the first error.
type checker struct{ err error }

func (c *checker) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *checker) number(name string, given *float64, otherwise float64) float64 {
	if given == nil {
		return otherwise
	}
	c.fail(ranges[name].Check(name, *given))
	return *given
}

func choice[T ~string](c *checker, name string, given *string, otherwise T, allowed ...T) T {
	if given == nil {
		return otherwise
	}
	if !slices.Contains(allowed, T(*given)) {
		names := make([]string, len(allowed))
		for i, option := range allowed {
			names[i] = string(option)
		}
		c.fail(limits.Refuse(name, "one of "+strings.Join(names, ", "), *given))
		return otherwise
	}
	return T(*given)
}

// slot is where one named weight of a model goes.
type slot struct {
	name  string
	shape []int
	into  []float64
}

// loadWeights fills every slot from the file's weights, if it has any.
func loadWeights(weights map[string]json.RawMessage, slots ...slot) error {
	if weights == nil {
		return nil
	}
	names := make([]string, len(slots))
	for i, s := range slots {
		names[i] = s.name
	}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("weights has an unknown field, %s: this model has %s", limits.Quote(name), strings.Join(names, ", "))
		}
	}
	for _, s := range slots {
		what := "a number"
		if len(s.shape) == 1 {
			what = fmt.Sprintf("a list of %d numbers", s.shape[0])
		} else if len(s.shape) == 2 {
			what = fmt.Sprintf("%d rows of %d numbers", s.shape[0], s.shape[1])
		}
		a, err := readArray("weights."+s.name, weights[s.name], len(s.shape), what)
		if err != nil {
			return err
		}
		if !slices.Equal(a.shape, s.shape) {
			return fmt.Errorf("weights.%s must be %s, but its shape is %v", s.name, what, a.shape)
		}
		copy(s.into, a.values)
	}
	return nil
}
