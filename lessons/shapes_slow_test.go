//go:build !race

package lessons_test

import "testing"

// Eleven runs of each task are too slow under the race detector.
func TestShapesLearnWithinFifteenSecondsOfPlay(t *testing.T) {
	const longest = 80 // steps, of those below
	if pace := course(t).Lesson(shapesSlug).Stage.Pace; longest > 15*pace {
		t.Errorf("%d steps take too long at %v a second", longest, pace)
	}
	for query, figures := range map[string]string{
		"part=1&step=80":         "held_out >= 0.9 && loop_moved == 0",
		"part=2&step=80&note=a4": "held_out == 1 && unseen == 1 && right == 1",
		"part=3&step=60":         "held_out >= 0.9 && negated >= 0.9 && output > 0.5",
		"part=4&step=80":         "held_out == 1 && right == 1 && carry_match >= 0.95",
		"part=5&step=40":         "held_out >= 0.8 && right == 1",
		"part=6&step=25":         "bidirectional >= 0.95 && abs(one_way - 0.5) < 0.1 && right == 1",
	} {
		t.Run(query, func(t *testing.T) {
			t.Parallel()
			claim(t, shapesSlug, query, figures)
		})
	}
}
