package player

import (
	"slices"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// moment is a run at one step, after the edits made there.
type moment struct {
	step     int
	sim      Sim
	settings Settings // without those of Display
	edits    int      // how many of the log have been applied
}

func (m moment) clone() moment {
	m.sim = m.sim.Clone()
	return m
}

// checkpoints keeps evenly spaced moments under a cap on memory. When they reach
// the cap, the spacing doubles.
type checkpoints struct {
	moments []moment // in order of step; the first is step 0
	spacing int      // a power of two
	pinned  int      // the step of the snapshot that the run opened from
}

func newCheckpoints(start moment) checkpoints {
	return checkpoints{moments: []moment{start.clone()}, spacing: 1}
}

func (c *checkpoints) due(step int) bool { return step&(c.spacing-1) == 0 }

func (c *checkpoints) find(step int) (place int, found bool) {
	return slices.BinarySearchFunc(c.moments, step, func(m moment, step int) int { return m.step - step })
}

// keep stores a copy of m, unless there is one for its step.
func (c *checkpoints) keep(m moment) {
	place, found := c.find(m.step)
	if found {
		return
	}
	c.moments = slices.Insert(c.moments, place, m.clone())
	c.thin(m.sim.Cost().Bytes)
}

// thin brings the moments, which are each of the given size, back under the cap.
func (c *checkpoints) thin(size int) {
	most := max(4, min(limits.Checkpoints, limits.CheckpointBytes/max(1, size)))
	for len(c.moments) > most {
		c.moments = slices.DeleteFunc(c.moments, func(m moment) bool { return !c.due(m.step) && m.step != c.pinned })
		if len(c.moments) > most {
			c.spacing *= 2
		}
	}
}

// before returns the latest moment that is not after step. It must not be changed.
func (c *checkpoints) before(step int) moment {
	place, found := c.find(step)
	if !found {
		place--
	}
	return c.moments[place]
}

// replaceFrom drops the moments from m's step on, and stores m.
func (c *checkpoints) replaceFrom(m moment) {
	place, _ := c.find(m.step)
	c.moments = append(slices.Delete(c.moments, place, len(c.moments)), m.clone())
	// A run that has been cut short has room for closer spacing again.
	for c.spacing > 1 && m.step/c.spacing < limits.Checkpoints/8 {
		c.spacing /= 2
	}
	c.thin(m.sim.Cost().Bytes)
}
