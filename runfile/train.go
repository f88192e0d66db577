package runfile

import (
	"errors"
	"fmt"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
)

const defaultEpochs = 100

// Progress hears how many of the steps or epochs are done.
type Progress func(done, total int)

// job is a file that has been checked as far as every model needs.
type job struct {
	*File
	checker
	table    *dataset.Set
	seed     uint64
	epochs   int
	progress Progress
}

func (f *File) job(table *dataset.Set, progress Progress) *job {
	j := &job{File: f, table: table, progress: progress}
	j.seed = uint64(j.number("seed", f.Seed, experiment.Seed))
	j.epochs = int(j.number("epochs", f.Epochs, defaultEpochs))
	return j
}

// Train runs a file that names no lesson. table, if not nil, is its data.
func (f *File) Train(table *dataset.Set, progress Progress) (experiment.Result, error) {
	switch j := f.job(table, progress); {
	case j.err != nil:
		return experiment.Result{}, j.err
	case table != nil && f.Data != nil:
		return experiment.Result{}, errors.New("data is given twice, by -data and in the run file: leave one out")
	case f.Model == "mlp" || f.Model == "" && table != nil:
		return j.trainNetwork()
	case f.Model == "perceptron" || f.Model == "adaline":
		return j.trainNeuron()
	case f.Model == "rnn" || f.Model == "lstm" || f.Model == "gru":
		return j.trainSequences()
	}
	return experiment.Result{}, limits.Refuse("model", "one of perceptron, adaline, mlp, rnn, lstm, gru", f.Model)
}

// run calls epoch until the epochs are done, it says to stop, or the weights are no longer in range.
func (j *job) run(epoch func() (stop bool), inRange func() bool) error {
	for done := 1; done <= j.epochs; done++ {
		stop := epoch()
		if !inRange() {
			return diverged(done)
		}
		if j.progress(done, j.epochs); stop {
			break
		}
	}
	return nil
}

func diverged(epoch int) error {
	return fmt.Errorf("the run diverged in epoch %d: its numbers grew past %g; try a smaller rate", epoch, limits.Magnitude)
}

func (j *job) order(shuffled bool) nn.Order {
	if j.Shuffle != nil {
		shuffled = *j.Shuffle
	}
	return nn.Order{Shuffle: shuffled, Seed: j.seed}
}

// set returns the table or the named set, or nil if the samples are written out.
func (j *job) set(sources experiment.Sources, count int) (*dataset.Set, error) {
	switch d := j.Data; {
	case j.table != nil:
		return j.table, nil
	case d == nil || d.Name == "" && (d.X == nil || d.Y == nil):
		return nil, errors.New("data must have x and y, or the name of a built-in set")
	case d.Name == "":
		return nil, nil
	case d.X != nil || d.Y != nil:
		return nil, errors.New("data must have either a name, or x and y, but not both")
	}
	source, err := sources.Find(j.Data.Name)
	if err != nil {
		return nil, err
	}
	return source.Make(experiment.Draw{Count: count, Inputs: 2, Noise: experiment.NetworkNoise, Seed: j.seed}), nil
}

// written reads the samples that are written out in the file.
func (j *job) written(targetDepth int, targets string) (x, y array, err error) {
	if x, err = readArray("data.x", j.Data.X, 2, "a list with a row of numbers for each sample"); err != nil {
		return x, y, err
	}
	if y, err = readArray("data.y", j.Data.Y, targetDepth, targets); err != nil {
		return x, y, err
	}
	if x.shape[0] != y.shape[0] {
		return x, y, fmt.Errorf("data.x has %d samples, but data.y has %d", x.shape[0], y.shape[0])
	}
	if x.shape[0] > limits.Rows || max(x.shape[1], len(y.values)/y.shape[0]) > limits.FileWidth {
		return x, y, fmt.Errorf("data may have at most %d samples, of at most %d numbers", limits.Rows, limits.FileWidth)
	}
	return x, y, nil
}
