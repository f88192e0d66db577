package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hyperplane/hyperplane/dataset/table"
	"github.com/hyperplane/hyperplane/internal/limits"
)

// Choice says what to learn from a table. Columns are counted from 0.
type Choice struct {
	Target     int
	Inputs     []int
	Regression bool
}

// fewCodes is the most distinct whole numbers that are taken for class codes.
const fewCodes = 10

// Suggest returns the usual choice for a target. The inputs are the other columns of
// numbers and categories, except identifiers and those that are mostly missing. A
// target of numbers means regression, unless it holds only a few whole codes.
func Suggest(t *table.Table, target int) Choice {
	choice := Choice{Target: target}
	for i, c := range t.Columns {
		if i != target && c.Learnable() && !c.Identifier && 2*c.Missing <= t.Rows {
			choice.Inputs = append(choice.Inputs, i)
		}
	}
	if c := t.Columns[target]; c.Kind == table.Number {
		codes := distinct(c.Values)
		fractional := slices.ContainsFunc(codes, func(v float64) bool { return v != math.Trunc(v) })
		repeated := len(codes) <= 2 || 2*len(codes) <= t.Rows
		choice.Regression = fractional || len(codes) > fewCodes || !repeated
	}
	return choice
}

// FromTable encodes the chosen columns. A category becomes an input of 0 or 1 for
// each of its values, or a single one if it has two. Rows with a missing input or
// target are left out.
func FromTable(t *table.Table, choice Choice) (*Set, error) {
	if err := choice.check(t); err != nil {
		return nil, err
	}
	target := t.Columns[choice.Target]
	rows := completeRows(t, append([]int{choice.Target}, choice.Inputs...))
	if len(rows) == 0 {
		return nil, errors.New("every row has a missing value in the target or in an input")
	}
	set := &Set{Target: target.Name, Y: pick(target.Values, rows), Measured: true, LeftOut: t.Rows - len(rows), Places: rows}
	if !choice.Regression {
		if err := set.numberClasses(target); err != nil {
			return nil, err
		}
	}

	var inputs []func(row int) float64
	for _, i := range choice.Inputs {
		inputs = append(inputs, set.encode(t.Columns[i], rows)...)
		if most := mostInputs(len(rows)); len(inputs) > most {
			return nil, fmt.Errorf("the categories make more than the limit of %d inputs: leave some columns out", most)
		}
	}
	set.X = make([]float64, 0, len(rows)*len(inputs))
	for _, row := range rows {
		for _, input := range inputs {
			set.X = append(set.X, input(row))
		}
	}
	return set, nil
}

func mostInputs(rows int) int { return min(limits.FileWidth, limits.Rows*limits.Columns/rows) }

// MostValues bounds how many numbers any choice makes of a table, inputs and targets together.
func MostValues(t *table.Table) int {
	width := 0
	for _, c := range t.Columns {
		if c.Learnable() {
			width += max(1, len(c.Categories))
		}
	}
	return min(t.Rows*width, limits.Rows*(limits.Columns+limits.Categories))
}

func (choice Choice) check(t *table.Table) error {
	target := t.Columns[choice.Target]
	switch {
	case !target.Learnable():
		return fmt.Errorf("the target, column %s, holds %s: choose a column of numbers or categories",
			limits.Quote(target.Name), target.Kind.Plural())
	case choice.Regression && target.Kind != table.Number:
		return fmt.Errorf("regression needs a target of numbers, and column %s holds categories", limits.Quote(target.Name))
	case len(choice.Inputs) == 0:
		return errors.New("there is no input: the table needs a column of numbers or categories besides the target")
	}
	for _, i := range choice.Inputs {
		if c := t.Columns[i]; i == choice.Target {
			return fmt.Errorf("column %s cannot be both the target and an input", limits.Quote(c.Name))
		} else if !c.Learnable() {
			return fmt.Errorf("column %s holds %s, and cannot be an input", limits.Quote(c.Name), c.Kind.Plural())
		}
	}
	return nil
}

// numberClasses replaces the target's values with class numbers from 0.
func (s *Set) numberClasses(target table.Column) error {
	codes := distinct(s.Y)
	if len(codes) < 2 || len(codes) > limits.Categories {
		return fmt.Errorf("the target, column %s, must have from 2 to %d classes, not %d",
			limits.Quote(target.Name), limits.Categories, len(codes))
	}
	for _, code := range codes {
		if target.Kind == table.Category {
			s.Classes = append(s.Classes, target.Categories[int(code)])
		} else {
			s.Classes = append(s.Classes, strconv.FormatFloat(code, 'g', -1, 64))
		}
	}
	for i, y := range s.Y {
		class, _ := slices.BinarySearch(codes, y)
		s.Y[i] = float64(class)
	}
	return nil
}

// encode names the inputs that a column becomes, and returns each as a function of the table's row.
func (s *Set) encode(c table.Column, rows []int) (inputs []func(row int) float64) {
	values := c.Values
	if c.Kind == table.Number {
		s.Inputs, s.Origins = append(s.Inputs, c.Name), append(s.Origins, Origin{Column: c.Name})
		return append(inputs, func(row int) float64 { return values[row] })
	}
	codes, other := distinct(pick(values, rows)), ""
	if len(codes) == 2 {
		codes, other = codes[1:], c.Categories[int(codes[0])]
	}
	for _, code := range codes {
		category := c.Categories[int(code)]
		s.Inputs, s.Origins = append(s.Inputs, c.Name+" = "+category), append(s.Origins, Origin{c.Name, category, other})
		inputs = append(inputs, func(row int) float64 {
			if values[row] == code {
				return 1
			}
			return 0
		})
	}
	return inputs
}

func completeRows(t *table.Table, columns []int) []int {
	var rows []int
	for row := range t.Rows {
		if !slices.ContainsFunc(columns, func(c int) bool { return math.IsNaN(t.Columns[c].Values[row]) }) {
			rows = append(rows, row)
		}
	}
	return rows
}

func pick(values []float64, rows []int) []float64 {
	picked := make([]float64, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// distinct returns the different values in order, leaving out those that are missing.
func distinct(values []float64) []float64 {
	present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(present)
	return slices.Compact(present)
}
