package guide

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/player"
)

type stageBlock struct {
	Table    string // a file in the teacher's folder
	Settings string // as in a link's query
	Panels   []string
	Controls []string
}

type goalBlock struct {
	Text     string
	When     string
	Solution string // what to change in the part's settings to meet it
}

func (r reader) part(s *section) (player.Part, error) {
	stage := r.stage
	part := player.Part{Title: s.title, HTML: Render(s.prose.String()), Run: player.Run{Settings: stage.Defaults()}}
	err := read(s, "stage", func(b stageBlock) (err error) {
		part.Panels, part.Controls = b.Panels, b.Controls
		if part.Run, err = r.opening(b); err != nil {
			return err
		}
		return checkNames(stage, b)
	})
	if err == nil {
		err = read(s, "goal", func(b goalBlock) (err error) {
			part.Goal, err = b.goal(stage, part.Run)
			// Tests play the solutions of the built-in guides, which keeps the start quick.
			if err == nil && r.folder != nil && b.Solution != "" {
				err = inField("solution", b.checkSolution(stage, part))
			}
			return err
		})
	}
	if err == nil {
		err = read(s, "question", func(b questionBlock) error {
			ask, err := askBlock{questionBlock: b}.ask(stage, part)
			part.Question, part.Asks = &ask.Question, []player.Ask{ask}
			return err
		})
	}
	if err == nil {
		err = read(s, "ask", func(blocks []askBlock) error {
			for i, b := range blocks {
				ask, err := b.ask(stage, part)
				if err != nil {
					return fmt.Errorf("question %d: %w", i+1, err)
				}
				part.Asks = append(part.Asks, ask)
			}
			return nil
		})
	}
	if err == nil {
		err = read(s, "terms", func(meanings map[string]string) error {
			for name, meaning := range meanings {
				part.Terms = append(part.Terms, player.Term{Name: name, HTML: renderInline(meaning)})
			}
			return nil
		})
	}
	return part, err
}

// opening returns the run that a part opens with.
func (r reader) opening(b stageBlock) (player.Run, error) {
	run := player.Run{Settings: r.stage.Defaults()}
	if b.Table != "" {
		var err error
		if run, err = r.onTable(run, b.Table); err != nil {
			return run, inField("table", err)
		}
	}
	run, _, err := reach(r.stage, run, b.Settings)
	return run, inField("settings", err)
}

// onTable sets a run up as if the learner had chosen a table.
func (r reader) onTable(run player.Run, name string) (player.Run, error) {
	if r.stage.Table == player.NoTable {
		return run, fmt.Errorf("%s takes no table", r.stage.Slug)
	}
	if r.folder == nil {
		return run, errors.New("only a lesson in a teacher's folder can have a table")
	}
	file, err := r.folder.table(name)
	if err != nil {
		return run, err
	}
	run.Settings = run.Settings.WithFile(file)
	return amend(r.stage, run, r.stage.TableSettings+"&data="+experiment.FileSource.Name)
}

func checkNames(stage *player.Stage, b stageBlock) error {
	var panels []string
	for _, panel := range stage.Panels {
		panels = append(panels, panel.ID)
	}
	for _, id := range b.Panels {
		if !slices.Contains(panels, id) {
			return inField("panels", fmt.Errorf("%s has no panel %q: its panels are %s", stage.Slug, id, strings.Join(panels, ", ")))
		}
	}
	for _, name := range b.Controls {
		if stage.Control(name) == nil {
			return inField("controls", fmt.Errorf("%s has no control %q", stage.Slug, name))
		}
	}
	return nil
}

func amend(stage *player.Stage, base player.Run, changes string) (player.Run, error) {
	query, err := url.ParseQuery(strings.Join(strings.Fields(changes), ""))
	if err != nil {
		return base, err
	}
	return stage.Amend(base, query)
}

// reach plays an amended run, and returns it with the facts at its step.
func reach(stage *player.Stage, base player.Run, changes string) (player.Run, player.Facts, error) {
	run, err := amend(stage, base, changes)
	if err != nil {
		return run, nil, err
	}
	p, err := player.Reach(stage, run)
	if err != nil {
		return run, nil, err
	}
	return run, p.Facts(p.Draw()), nil
}

func (b goalBlock) goal(stage *player.Stage, run player.Run) (*player.Goal, error) {
	_, facts, err := reach(stage, run, "")
	if err != nil {
		return nil, err
	}
	goal := &player.Goal{HTML: Render(b.Text)}
	if goal.When, err = Compile(b.When, facts); err != nil {
		return nil, inField("when", err)
	}
	goal.Solution, err = amend(stage, run, b.Solution)
	return goal, inField("solution", err)
}

func (b goalBlock) checkSolution(stage *player.Stage, part player.Part) error {
	_, facts, err := reach(stage, part.Run, b.Solution)
	if err == nil && !part.Goal.When.Holds(facts) {
		err = fmt.Errorf("the solution does not meet %q", b.When)
	}
	return err
}
