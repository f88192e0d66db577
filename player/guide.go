package player

import (
	"github.com/hyperplane/hyperplane/internal/formula"
	"github.com/hyperplane/hyperplane/view"
)

// Lesson is a stage with its guide. Fields named HTML hold rendered, trusted markup.
type Lesson struct {
	Slug, Title    string
	Summary        string
	Stage          *Stage
	Parts          []Part
	DerivationHTML string
}

// Part is one page of a guide. It sets the stage up and makes one point.
type Part struct {
	Title    string
	HTML     string
	Run      Run      // that the part opens with
	Panels   []string // on show; all of them if empty
	Controls []string // on show; the rest fold away
	Goal     *Goal
	Question *Question
	Asks     []Ask  // what a teacher can ask a class, starting with Question
	Terms    []Term // that the glossary sends its readers here for
}

// Term is a word and its meaning.
type Term struct{ Name, HTML string }

// Goal is something to do, which the engine checks.
type Goal struct {
	HTML     string
	When     Condition
	Solution Run // one run that meets it
}

// Question asks for a prediction, and then shows what happens.
type Question struct {
	HTML        string
	ChoicesHTML []string
	// Reveal is the part's run, changed or taken further so that it shows the answer.
	Reveal Run
	// Answer is the choice that holds at Reveal. It is computed, not written down.
	Answer      int
	ExplainHTML string
}

// Ask is a question for a class. Its answer is one of its choices, a number, or a boundary.
type Ask struct {
	Question
	// Text and Choices are as the guide has them, for a spreadsheet.
	Text    string
	Choices []string
	Posed   Run // that is on show while the class answers
	// For a number: its value at Reveal, and how far off an answer may be.
	Number *float64
	Within float64
	// For a boundary: the plane to draw on, and w and then b at Reveal.
	Panel    string
	Boundary []float64
}

// Facts are what a condition may name: the settings, the frame's measures, and step.
type Facts map[string]any

// Facts returns the facts of the present step, given its frame.
func (p *Player) Facts(f *view.Frame) Facts {
	settings := p.Settings()
	facts := make(Facts, 1+len(settings)+len(f.Measures))
	facts["step"] = float64(p.now.step)
	for name, value := range settings {
		if facts[name] = value.Text; p.stage.Control(name).Kind == Number {
			facts[name] = value.Numbers[0]
		}
	}
	for name, value := range f.Measures {
		facts[name] = value
	}
	return facts
}

// Condition is a test over facts, such as `data == "xor" && accuracy >= 0.95`.
type Condition struct{ Tree formula.Node }

// Holds reports whether the condition is true. It is false if a fact is missing.
func (c Condition) Holds(facts Facts) bool {
	return c.Tree.Eval(func(name string) formula.Value { return formula.ValueOf(facts[name]) }).True()
}

// Reach opens a run and plays it to its step.
func Reach(stage *Stage, run Run) (*Player, error) {
	p, err := Open(stage, run)
	if err != nil {
		return nil, err
	}
	return p, p.Work(Unlimited{})
}
