package view

import "slices"

// Frame collects what a simulation shows at one step. Each panel is made of a few
// layers, which travel separately so that the still ones are not sent again.
//
// Layers that are costly or large are given as functions. During play they are
// called only a few times a second, and the page blends between the results.
type Frame struct {
	Label    string              // where the run is, such as "Epoch 12"
	Measures map[string]float64  // what goals and questions may refer to
	Values   map[string]string   // what to show in a control, if not its setting
	Menus    map[string][]Option // for the controls whose options depend on the run
	Hidden   []string            // controls that do not apply just now

	layers []layer
}

type layer struct {
	panel, name string
	value       any
	dense       func() any
}

// NewFrame returns an empty frame.
func NewFrame() *Frame {
	return &Frame{Measures: map[string]float64{}, Values: map[string]string{}, Menus: map[string][]Option{}}
}

// Measure names a number for goals to use.
func (f *Frame) Measure(name string, value float64) { f.Measures[name] = value }

// Flag names a truth for goals to use, as 1 or 0.
func (f *Frame) Flag(name string, holds bool) {
	f.Measures[name] = 0
	if holds {
		f.Measures[name] = 1
	}
}

// Option is one entry of a menu.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Menu gives a control its options, and the one in force.
func (f *Frame) Menu(control, value string, options []Option) {
	f.Values[control], f.Menus[control] = value, options
}

// Hide hides controls that do not apply.
func (f *Frame) Hide(controls ...string) { f.Hidden = append(f.Hidden, controls...) }

// Caption sets a panel's legend and notes.
func (f *Frame) Caption(panel string, c Caption) { f.Put(panel, "caption", c) }

// Put sets one layer. Lessons use the typed methods instead.
func (f *Frame) Put(panel, name string, value any) {
	f.layers = append(f.layers, layer{panel: panel, name: name, value: value})
}

// PutDense sets one costly layer. Lessons use the typed methods instead.
func PutDense[T any](f *Frame, panel, name string, value func() T) {
	f.layers = append(f.layers, layer{panel: panel, name: name, dense: func() any { return value() }})
}

// Keep drops every panel for which shown returns false.
func (f *Frame) Keep(shown func(panel string) bool) {
	kept := f.layers[:0]
	for _, l := range f.layers {
		if shown(l.panel) {
			kept = append(kept, l)
		}
	}
	f.layers = kept
}

// Panels returns the panels that the frame has something for.
func (f *Frame) Panels() []string {
	panels := []string{}
	for _, l := range f.layers {
		if !slices.Contains(panels, l.panel) {
			panels = append(panels, l.panel)
		}
	}
	return panels
}

// Layers returns every layer's value by "panel/layer", working out the dense ones.
func (f *Frame) Layers() map[string]any {
	values := map[string]any{}
	for _, l := range f.layers {
		values[l.id()] = l.resolve()
	}
	return values
}

// Marks returns the marks of a plane or a space.
func (f *Frame) Marks(panel string) []Mark {
	for _, l := range f.layers {
		if marks, ok := l.value.(*[]Mark); ok && l.panel == panel {
			return *marks
		}
	}
	return nil
}

func (l layer) id() string { return l.panel + "/" + l.name }

func (l layer) resolve() any {
	if l.dense != nil {
		return l.dense()
	}
	return l.value
}
