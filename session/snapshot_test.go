package session_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hyperplane/hyperplane/session"
)

// damaged returns some JSON with one value, at any depth, replaced or cut short.
func damaged(m monkey, text json.RawMessage) (_ json.RawMessage, how string) {
	var (
		fields map[string]json.RawMessage
		items  []json.RawMessage
	)
	switch {
	case json.Unmarshal(text, &fields) == nil && len(fields) > 0 && m.IntN(10) > 0:
		name := oneOf(m, slices.Sorted(maps.Keys(fields))...)
		fields[name], how = damaged(m, fields[name])
		text, _ = json.Marshal(fields)
		return text, "." + name + how
	case json.Unmarshal(text, &items) == nil && len(items) > 0:
		if i := m.IntN(len(items)); m.IntN(3) > 0 {
			items[i], how = damaged(m, items[i])
		} else {
			items, how = oneOf(m, items[:i], nil, append(items, items[i])), " resized"
		}
		text, _ = json.Marshal(items)
		return text, "[]" + how
	}
	how = oneOf(m, "null", "true", "0", "-1", "1", "7", "1000", "9223372036854775807", "9e99", "-9e99", "1e308", "1e-320")
	return json.RawMessage(how), " = " + how
}

// Each lesson checks its own snapshots, and a fuzzer seldom keeps one well-formed enough to get that far.
func TestADamagedSnapshotIsRefusedOrPlays(t *testing.T) {
	eachPart(t, func(lesson uint8, p *page) {
		p.must(session.Command{Op: "save"})
		var file struct{ Snapshot json.RawMessage }
		if err := json.Unmarshal([]byte(p.File.Text), &file); err != nil || p.Status.Step == 0 {
			return
		}
		opening, part := p.opening(p.address()), p.Setup.Part
		seeds := []int{59, 66, 135, 154} // these give a negative error, or overflow Adam's squares
		for seed := range 3 * *monkeys {
			seeds = append(seeds, seed)
		}
		for _, seed := range seeds {
			t.Run(fmt.Sprint(p.lesson, "/", part, "/", seed), func(t *testing.T) {
				m, p := monkey{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(part)))}, fuzzedPage(t, lesson)
				if err := json.Unmarshal(file.Snapshot, &opening.Snapshot); err != nil {
					t.Fatal(err)
				}
				var how string
				opening.Snapshot.State, how = damaged(m, opening.Snapshot.State)
				defer func() {
					if cause := recover(); cause != nil || t.Failed() {
						t.Errorf("state%s: %v", how, cause)
					}
				}()
				if p.send(opening) == "" {
					p.must(session.Command{Op: "step"})
					p.must(session.Command{Op: "save"})
				}
			})
		}
	})
}
