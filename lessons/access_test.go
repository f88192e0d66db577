package lessons_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/view"
)

// Every lesson can be followed without sight, and worked without a pointer.

// panelsOf returns the layers of each panel that a part shows, by their names.
func panelsOf(part player.Part, f *view.Frame) map[string]map[string]any {
	panels := map[string]map[string]any{}
	for id, layer := range f.Layers() {
		panel, name, _ := strings.Cut(id, "/")
		if len(part.Panels) > 0 && !slices.Contains(part.Panels, panel) {
			continue
		}
		if panels[panel] == nil {
			panels[panel] = map[string]any{}
		}
		panels[panel][name] = layer
	}
	return panels
}

func TestEachPictureHasADescription(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *player.Lesson) {
		for _, part := range lesson.Parts {
			p := reach(t, lesson.Stage, part.Run)
			for _, steps := range []int{0, 1, 8} {
				forward(t, p, steps)
				panels := panelsOf(part, p.Draw())
				for _, panel := range lesson.Stage.Panels {
					layers := panels[panel.ID]
					if caption, _ := layers["caption"].(view.Caption); layers != nil && panel.Kind.Drawn() && caption.Alt == "" {
						t.Errorf("%q: panel %s has no description at step %d", part.Title, panel.ID, p.Step())
					}
				}
			}
		}
	})
}

// keyed returns the controls that keys can work just now: those of the form, and those of the
// handles in the pictures. The browser tests work each kind of handle with real keys.
func keyed(part player.Part, p *player.Player) map[string]bool {
	f, controls := p.Draw(), map[string]bool{}
	for _, c := range p.Stage().Controls {
		controls[c.Name] = c.Widget != player.Unseen && !slices.Contains(f.Hidden, c.Name)
	}
	for _, layers := range panelsOf(part, f) {
		for _, layer := range layers {
			for _, name := range handled(layer) {
				controls[name] = true
			}
		}
	}
	return controls
}

// handled returns the controls that the handles of one layer set.
func handled(layer any) (controls []string) {
	switch layer := layer.(type) {
	case *[]view.Mark:
		for _, mark := range *layer {
			if mark.Drag != nil {
				controls = append(controls, mark.Drag.Control)
			}
		}
	case view.Points:
		if layer.Classes > 0 {
			return []string{"add", "move", "relabel", "remove"}
		}
	case view.Sketch:
		return []string{layer.Control}
	case view.Network:
		return []string{layer.Select, layer.SelectEdge}
	case view.Strip:
		return []string{layer.Select}
	case view.Matrices:
		for _, matrix := range slices.Concat(layer.Lines...) {
			for _, cell := range matrix.Cells {
				if controls = append(controls, cell.Pick.Control); cell.Entry != nil {
					controls = append(controls, cell.Entry.Control)
				}
			}
		}
	}
	return controls
}

// solveByKeys takes a part from its opening to its solution, using only what is keyed at each moment.
func solveByKeys(t *testing.T, part player.Part, p *player.Player) {
	t.Helper()
	solution := part.Goal.Solution
	set := func(name, value string) {
		if !keyed(part, p)[name] {
			t.Fatalf("%q: no key reaches %s at step %d", part.Title, name, p.Step())
		}
		if err := p.Set(name, value); err != nil {
			t.Fatalf("%q: %v", part.Title, err)
		}
	}
	goTo := func(step int) {
		p.Seek(step)
		work(t, p)
		forward(t, p, step-p.Step()) // the timeline ends at the furthest step so far
	}
	wanted := slices.DeleteFunc(slices.Sorted(maps.Keys(solution.Settings)), func(name string) bool {
		return solution.Settings.Text(name) == part.Run.Settings.Text(name)
	})
	for len(wanted) > 0 {
		goTo(0)
		// One setting may bring another into view.
		offered := keyed(part, p)
		next := max(0, slices.IndexFunc(wanted, func(name string) bool { return offered[name] }))
		set(wanted[next], solution.Settings.Text(wanted[next]))
		wanted = slices.Delete(wanted, next, next+1)
	}
	for _, edit := range solution.Edits {
		if !slices.ContainsFunc(p.Run().Edits, func(made player.Edit) bool { return made.String() == edit.String() }) {
			goTo(edit.Step)
			set(edit.Control.Name, edit.Value.Text)
		}
	}
	goTo(solution.Step)
}

func TestEachGoalCanBeMetByKeyboard(t *testing.T) {
	eachLesson(t, func(t *testing.T, lesson *player.Lesson) {
		for _, part := range lesson.Parts {
			if part.Goal == nil {
				continue
			}
			p := reach(t, lesson.Stage, part.Run)
			if solveByKeys(t, part, p); !part.Goal.When.Holds(p.Facts(p.Draw())) {
				t.Errorf("%q is not met by making its solution's changes in turn: %v", part.Title, p.Draw().Measures)
			}
		}
	})
}
