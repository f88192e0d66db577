// Package dataset supplies samples to learn from: generated patterns, Fisher's
// irises, the Palmer penguins and users' tables. It also splits and scales them.
package dataset

import (
	"math/rand/v2"
	"slices"
)

// Set is samples in their original units.
type Set struct {
	Inputs  []string  // the name of each input
	Target  string    // the name of what is predicted
	Classes []string  // the name of each class; empty for regression
	X       []float64 // one row for each sample
	Y       []float64 // each sample's class, counted from 0, or its target value

	// Measured marks real measurements, whose units are arbitrary and need scaling.
	Measured bool
	// LeftOut counts the rows of the source that had a missing value.
	LeftOut int
	// Origins says what each input was made from, if the set came from a table.
	Origins []Origin
	// Places is each sample's row of data in that table, from 0.
	Places []int
}

// Origin is a table's column and, if that holds categories, the one for which an input is 1.
type Origin struct {
	Column   string
	Category string
	Other    string // the category for which it is 0, if there is just one
}

// IsCategory reports whether an input is the 0 or 1 of a category.
func (s *Set) IsCategory(input int) bool { return s.Origins != nil && s.Origins[input].Category != "" }

// Columns returns the names of the columns that the inputs were made from.
func (s *Set) Columns() []string {
	if s.Origins == nil {
		return s.Inputs
	}
	columns := make([]string, len(s.Origins))
	for i, origin := range s.Origins {
		columns[i] = origin.Column
	}
	return slices.Compact(columns)
}

// Cells returns a sample as it stood in its table: a float64 or a string for each of Columns.
func (s *Set) Cells(i int) []any {
	var cells []any
	for input, v := range s.Row(i) {
		switch {
		case !s.IsCategory(input):
			cells = append(cells, v)
		case v == 1:
			cells = append(cells, s.Origins[input].Category)
		case s.Origins[input].Other != "":
			cells = append(cells, s.Origins[input].Other)
		}
	}
	return cells
}

// Len returns the number of samples.
func (s *Set) Len() int { return len(s.Y) }

// Row returns the inputs of sample i. The slice is part of the set.
func (s *Set) Row(i int) []float64 {
	width := len(s.Inputs)
	return s.X[i*width : (i+1)*width : (i+1)*width]
}

// Add appends one sample.
func (s *Set) Add(y float64, x ...float64) {
	s.X, s.Y = append(s.X, x...), append(s.Y, y)
}

// Column returns a copy of one input of every sample.
func (s *Set) Column(input int) []float64 {
	values := make([]float64, s.Len())
	for i := range values {
		values[i] = s.Row(i)[input]
	}
	return values
}

// WithInputs returns the same samples with only the chosen inputs.
func (s *Set) WithInputs(inputs ...int) *Set {
	narrow := &Set{Target: s.Target, Classes: s.Classes, Y: slices.Clone(s.Y), Measured: s.Measured, LeftOut: s.LeftOut, Places: s.Places}
	for _, input := range inputs {
		narrow.Inputs = append(narrow.Inputs, s.Inputs[input])
	}
	for i := range s.Len() {
		for _, input := range inputs {
			narrow.X = append(narrow.X, s.Row(i)[input])
		}
	}
	return narrow
}

// WithClasses returns the samples of the chosen classes, numbered anew in that order.
func (s *Set) WithClasses(classes ...int) *Set {
	fewer := &Set{Inputs: s.Inputs, Target: s.Target, Measured: s.Measured}
	for _, class := range classes {
		fewer.Classes = append(fewer.Classes, s.Classes[class])
	}
	for i, y := range s.Y {
		if class := slices.Index(classes, int(y)); class >= 0 {
			fewer.Add(float64(class), s.Row(i)...)
		}
	}
	return fewer
}

// Shuffled returns the same samples in a random order.
func (s *Set) Shuffled(rng *rand.Rand) *Set {
	shuffled := *s
	shuffled.X, shuffled.Y, shuffled.Places = make([]float64, 0, len(s.X)), nil, nil
	for _, i := range rng.Perm(s.Len()) {
		shuffled.Add(s.Y[i], s.Row(i)...)
	}
	return &shuffled
}

// OneAgainstRest returns the same samples in two classes: 1 for one class, and 0 for all the others.
func (s *Set) OneAgainstRest(class int) *Set {
	two := *s
	two.Classes, two.Y = []string{"the rest", s.Classes[class]}, make([]float64, s.Len())
	if len(s.Classes) == 2 {
		two.Classes[0] = s.Classes[1-class]
	}
	for i, y := range s.Y {
		if int(y) == class {
			two.Y[i] = 1
		}
	}
	return &two
}
