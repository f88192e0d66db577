package guide

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

type questionBlock struct {
	Text    string
	Reveal  string // what to change in the question's settings to show the answer
	Choices []struct{ Text, When string }
	Explain string
}

// askBlock is a question that only a class is asked. It has choices, a number or a boundary.
type askBlock struct {
	questionBlock `yaml:",inline"`

	Settings string // what to change in the part's settings while the class answers
	Number   string // a measure
	Within   float64
	Boundary string // a plane
}

func (b askBlock) ask(stage *player.Stage, part player.Part) (ask player.Ask, err error) {
	ask.Text, ask.HTML, ask.ExplainHTML = b.Text, Render(b.Text), Render(b.Explain)
	if ask.Posed = part.Run; b.Settings != "" {
		if ask.Posed, _, err = reach(stage, part.Run, b.Settings); err != nil {
			return ask, inField("settings", err)
		}
	}
	var revealed *player.Player
	if ask.Reveal, err = amend(stage, ask.Posed, b.Reveal); err == nil {
		revealed, err = player.Reach(stage, ask.Reveal)
	}
	if err != nil {
		return ask, inField("reveal", err)
	}
	switch f := revealed.Draw(); {
	case b.Number == "" && b.Boundary == "":
		err = inField("choices", b.settleChoices(&ask, revealed.Facts(f)))
	case len(b.Choices) > 0 || b.Number != "" && b.Boundary != "":
		err = errors.New("it can have only one of choices, number and boundary")
	case b.Number != "":
		err = b.settleNumber(&ask, f)
	case len(part.Panels) > 0 && !slices.Contains(part.Panels, b.Boundary):
		err = fmt.Errorf("the part does not show the panel %q", b.Boundary)
	default:
		err = b.settleBoundary(&ask, f)
	}
	return ask, err
}

func (b askBlock) settleChoices(ask *player.Ask, facts player.Facts) error {
	holding := 0
	for i, choice := range b.Choices {
		when, err := Compile(choice.When, facts)
		if err != nil {
			return err
		}
		if when.Holds(facts) {
			ask.Answer, holding = i, holding+1
		}
		ask.Choices, ask.ChoicesHTML = append(ask.Choices, choice.Text), append(ask.ChoicesHTML, renderInline(choice.Text))
	}
	if holding != 1 || len(b.Choices) < 2 {
		return errors.New("it needs two or more choices, of which exactly one holds once it is revealed")
	}
	return nil
}

func (b askBlock) settleNumber(ask *player.Ask, f *view.Frame) error {
	value, ok := f.Measures[b.Number]
	switch {
	case !ok:
		return fmt.Errorf("there is no measure %q: the measures are %s", b.Number, strings.Join(slices.Sorted(maps.Keys(f.Measures)), ", "))
	case math.IsNaN(value) || math.IsInf(value, 0):
		return fmt.Errorf("%s has no value once it is revealed", b.Number)
	case !(b.Within >= 0) || math.IsInf(b.Within, 0):
		return errors.New("within must be a number of 0 or more")
	}
	ask.Number, ask.Within = &value, b.Within
	return nil
}

// settleBoundary takes the solid line: a dashed one is where the boundary was, or a margin.
func (b askBlock) settleBoundary(ask *player.Ask, f *view.Frame) error {
	for _, mark := range f.Marks(b.Boundary) {
		if at := mark.At; mark.Shape == "boundary" && !mark.Dash && len(at) == 3 && (at[0] != 0 || at[1] != 0) {
			if ask.Boundary != nil {
				return fmt.Errorf("the panel %q shows more than one boundary", b.Boundary)
			}
			ask.Panel, ask.Boundary = b.Boundary, at
		}
	}
	if ask.Boundary == nil {
		return fmt.Errorf("%q is not a plane that shows a straight boundary once it is revealed", b.Boundary)
	}
	return nil
}
