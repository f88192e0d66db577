package view

import (
	"math"
	"slices"
)

// Shape says how a mark's coordinates are drawn.
type Shape string

// Mark is one thing in a scene. Points have two coordinates in a plane and three in a space.
// A mark with an ID glides to its next position; a boundary that glides, rotates.
type Mark struct {
	Shape  Shape   `json:"shape"`
	At     Coords  `json:"at"`
	ID     string  `json:"id,omitempty"`
	From   Coords  `json:"from,omitempty"` // where the glide starts, if not where the mark last was
	Color  Color   `json:"color,omitempty"`
	Label  string  `json:"label,omitempty"`
	Note   string  `json:"note,omitempty"` // names it in the table of numbers, and is not drawn
	Dash   bool    `json:"dash,omitempty"`
	Faint  bool    `json:"faint,omitempty"`
	Minus  bool    `json:"minus,omitempty"`  // a dot for a negative number, which has the shape of class 0
	Weight float64 `json:"weight,omitempty"` // of the line or dot, relative to the usual
	Side   int     `json:"side,omitempty"`   // of a mesh, in points
	Drag   *Drag   `json:"drag,omitempty"`
}

// Drag makes a mark's last point a handle that sets a control.
type Drag struct {
	Control string `json:"control"`
	Name    string `json:"name"`           // of the handle, for a screen reader
	Only    string `json:"only,omitempty"` // "x" or "y" sends that one coordinate
	// Before and After surround the coordinates, when they are part of a longer list.
	Before []float64 `json:"before,omitempty"`
	After  []float64 `json:"after,omitempty"`
	Scale  float64   `json:"scale,omitempty"` // multiplies the coordinates before they are sent
	Snap   float64   `json:"snap,omitempty"`  // the grid of the values sent, and an arrow key's step
	Limit  float64   `json:"limit,omitempty"` // keeps the values sent from −Limit to Limit
}

func shaped(shape Shape, points ...[]float64) Mark {
	return Mark{Shape: shape, At: slices.Concat(points...)}
}

// Dot is a filled point.
func Dot(at ...float64) Mark { return shaped("dot", at) }

// Dots are many small points, given one after another.
func Dots(points []float64) Mark { return shaped("dots", points) }

// Ring circles a point.
func Ring(at ...float64) Mark { return shaped("ring", at) }

// Text is a label with nothing drawn under it.
func Text(label string, at ...float64) Mark { return shaped("text", at).Labelled(label) }

// Arrow is a vector from tail to tip.
func Arrow(tail, tip []float64) Mark { return shaped("arrow", tail, tip) }

// Path joins points, given singly or one after another in a slice.
func Path(points ...[]float64) Mark { return shaped("path", points...) }

// Polygon is a flat, tinted, outlined region.
func Polygon(points ...[]float64) Mark { return shaped("polygon", points...) }

// Boundary is the line or plane w·x + b = 0. With w = 0 it draws nothing.
func Boundary(w []float64, b float64) Mark { return shaped("boundary", w, []float64{b}) }

// HalfPlane tints the part of a plane where w·x + b > 0.
func HalfPlane(w []float64, b float64) Mark { return shaped("half", w, []float64{b}) }

// Sides tints a plane in the colour of class 1 where w·x + b > 0, and of class 0 elsewhere.
func Sides(w []float64, b float64) Mark { return shaped("sides", w, []float64{b}) }

// Band tints a plane from x = low to x = high.
func Band(low, high float64) Mark { return shaped("band", []float64{low, high}) }

// Ground is a level sheet across a space, at a height. Shadows fall on it and not on the floor.
func Ground(height float64) Mark { return shaped("ground", []float64{height}) }

// Curve is the graph of y = f(x) across an axis.
func Curve(x Axis, samples int, f func(float64) float64) Mark {
	points := make([]float64, 0, 2*samples)
	for i := range samples {
		at := x.At(float64(i) / float64(samples-1))
		points = append(points, at, f(at))
	}
	return Path(points)
}

// Circle is a circle in a plane.
func Circle(centre []float64, radius float64) Mark {
	const corners = 72
	var points []float64
	for i := range corners + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		points = append(points, centre[0]+radius*cos, centre[1]+radius*sin)
	}
	return Path(points)
}

// Mesh is the surface z = f(x, y) in a space, coloured by height unless it is given a colour.
func Mesh(x, y Axis, side int, f func(x, y float64) float64) Mark {
	points := make([]float64, 0, 3*side*side)
	for row := range side {
		for column := range side {
			u, v := x.At(float64(column)/float64(side-1)), y.At(float64(row)/float64(side-1))
			points = append(points, u, v, f(u, v))
		}
	}
	return Mark{Shape: "mesh", At: points, Side: side}
}

// In sets the colour.
func (m Mark) In(color Color) Mark { m.Color = color; return m }

// Labelled sets the text that the page places beside the mark.
func (m Mark) Labelled(label string) Mark { m.Label = label; return m }

// Noted says what the mark stands for in the table of numbers, where its place alone would not.
func (m Mark) Noted(note string) Mark { m.Note = note; return m }

// Gliding gives the mark an identity, so that the page animates its changes.
func (m Mark) Gliding(id string) Mark { m.ID = id; return m }

// GrowingFrom makes a gliding mark start each glide at the given coordinates.
func (m Mark) GrowingFrom(points ...[]float64) Mark { m.From = slices.Concat(points...); return m }

// Dashed dashes the line.
func (m Mark) Dashed() Mark { m.Dash = true; return m }

// Faded makes the mark paler.
func (m Mark) Faded() Mark { m.Faint = true; return m }

// Signed gives a dot the colour and shape of class 0 if a value is negative, and otherwise of class 1.
func (m Mark) Signed(value float64) Mark {
	if m.Minus = value < 0; m.Minus {
		return m.In(Negative)
	}
	return m.In(Positive)
}

// Sized multiplies the usual width of the line or dot.
func (m Mark) Sized(weight float64) Mark { m.Weight = weight; return m }

// Dragging makes the mark's last point a handle.
func (m Mark) Dragging(drag Drag) Mark { m.Drag = &drag; return m }
