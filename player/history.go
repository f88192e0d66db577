package player

import (
	"errors"
	"slices"

	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/view"
)

const historySpans = 128

// History records one number for each step in bounded memory. When it fills up,
// neighbouring spans merge, and each keeps its lowest and highest value, so no spike
// is lost. The zero History is empty. Copy it with Clone.
type History struct {
	Count  int     `json:"count"` // of values added
	Merges int     `json:"merges"`
	Spans  []Span  `json:"spans"` // that are full; each covers 2^Merges values
	Open   Span    `json:"open"`
	Last   float64 `json:"last"`
}

// Span is the extremes of a run of values, and their places in the history.
type Span struct {
	LowAt  int     `json:"low_at"`
	Low    float64 `json:"low"`
	HighAt int     `json:"high_at"`
	High   float64 `json:"high"`
}

func (a Span) merge(b Span) Span {
	if b.Low < a.Low {
		a.LowAt, a.Low = b.LowAt, b.Low
	}
	if b.High > a.High {
		a.HighAt, a.High = b.HighAt, b.High
	}
	return a
}

// Add records the next value. It allocates only after a Clone, and when the count doubles.
func (h *History) Add(value float64) {
	span := Span{h.Count, value, h.Count, value}
	if h.hasOpen() {
		span = h.Open.merge(span)
	}
	h.Open, h.Last = span, value
	if h.Count++; h.hasOpen() {
		return
	}
	h.Spans = append(slices.Grow(h.Spans, historySpans-len(h.Spans)), h.Open)
	if len(h.Spans) == historySpans {
		merged := make([]Span, historySpans/2, historySpans)
		for i := range merged {
			merged[i] = h.Spans[2*i].merge(h.Spans[2*i+1])
		}
		h.Spans = merged
		h.Merges++
	}
}

// Revise sets the value that stands now, after an edit. The chart keeps what was added too, so the edit shows as a jump.
func (h *History) Revise(value float64) { h.Last = value }

func (h *History) hasOpen() bool { return h.Count&(1<<h.Merges-1) != 0 }

// Clone returns an independent history. Full spans never change, so it shares them.
func (h History) Clone() History {
	h.Spans = slices.Clip(h.Spans)
	return h
}

// Lowest returns the least value so far and its place. There must be one.
func (h *History) Lowest() (value float64, at int) {
	all := h.Open
	for _, span := range h.Spans {
		all = all.merge(span)
	}
	return all.Low, all.LowAt
}

// Points returns the values as x, y pairs for a chart, with x counted from first.
func (h *History) Points(first int) view.Coords {
	points, latest := view.Coords{}, -1
	add := func(at int, value float64) {
		if at > latest {
			points, latest = append(points, float64(first+at), value), at
		}
	}
	for _, span := range append(slices.Clip(h.Spans), h.Open)[:min(h.Count, len(h.Spans)+1)] {
		if span.LowAt < span.HighAt {
			add(span.LowAt, span.Low)
		}
		add(span.HighAt, span.High)
		add(span.LowAt, span.Low)
	}
	if h.Count > 0 && (latest < h.Count-1 || points[len(points)-1] != h.Last) {
		points = append(points, float64(first+h.Count-1), h.Last)
	}
	return points
}

// Check returns an error unless h, read from a snapshot, is a history of count values.
func (h *History) Check(count int) error {
	sound := h.Count == count && count >= 0 && h.Merges >= 0 && h.Merges < 60 &&
		len(h.Spans) == count>>h.Merges && len(h.Spans) < historySpans && nn.Bounded(h.Last)
	for _, span := range append(slices.Clip(h.Spans), h.Open) {
		sound = sound && nn.Bounded(span.Low, span.High) && min(span.LowAt, span.HighAt) >= 0 &&
			max(span.LowAt, span.HighAt) < max(count, 1)
	}
	if !sound {
		return errors.New("its history does not fit its step")
	}
	return nil
}

// CheckSizes is Check for values that are never negative, as a logarithmic axis needs.
func (h *History) CheckSizes(count int) error {
	negative := func(s Span) bool { return min(s.Low, s.High) < 0 }
	if h.Last < 0 || negative(h.Open) || slices.ContainsFunc(h.Spans, negative) {
		return errors.New("its history has a negative error")
	}
	return h.Check(count)
}
