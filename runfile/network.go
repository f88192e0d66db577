package runfile

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/nn"
)

// network returns the network before training, its samples, and the problem they come from unless they are written out.
func (j *job) network() (t *mlp.Trainer, train dataset.Samples, problem *dataset.Problem, err error) {
	j.fail(j.refuseAllBut("needs a lesson to go with it", "data", "hidden", "activation", "output", "loss",
		"optimizer", "rate", "batch", "l1", "l2", "clip", "epochs", "shuffle", "seed", "weights"))
	set, err := j.set(experiment.NetworkSources, experiment.NetworkCount)
	if j.fail(err); j.err != nil {
		return nil, train, nil, j.err
	}
	if set != nil {
		if set.Len() == 0 {
			return nil, train, nil, errors.New("data has no samples")
		}
		problem = experiment.Prepare(set, experiment.TestShare, j.seed)
		t = j.networkTrainer(len(set.Inputs), problem.Outputs(), experiment.OutputFor(problem), len(set.Classes) > 0)
		return t, problem.Train, problem, j.err
	}
	x, y, err := j.written(2, "a list with a row of numbers for each sample")
	if err != nil {
		return nil, train, nil, err
	}
	output := nn.Linear
	if j.Loss != nil && *j.Loss == string(nn.CrossEntropy) {
		output = experiment.ClassOutput(y.shape[1])
	}
	t = j.networkTrainer(x.shape[1], y.shape[1], output, false)
	return t, dataset.Samples{X: x.values, T: y.values}, nil, j.err
}

func (j *job) trainNetwork() (result experiment.Result, err error) {
	t, train, problem, err := j.network()
	if err != nil {
		return result, err
	}
	err = j.run(func() bool { t.Epoch(train.X, train.T); return false }, func() bool { return nn.Bounded(t.Net.Params...) })
	if err != nil {
		return result, err
	}
	if problem != nil {
		result = experiment.ProblemResult(t, problem)
	} else {
		result = experiment.NetworkResult(t, train)
	}
	if !nn.Bounded(*result.Loss) || result.TestLoss != nil && !nn.Bounded(*result.TestLoss) {
		return result, diverged(t.Epochs)
	}
	return result, nil
}

// networkTrainer reads the settings of a network. Its result is of no use if j.err is then set.
func (j *job) networkTrainer(inputs, outputs int, output nn.Activation, classes bool) *mlp.Trainer {
	defaults := experiment.PlaneNetwork
	if j.table != nil {
		defaults = experiment.TableNetwork
	}
	hidden := defaults.Hidden
	if j.Hidden != nil {
		hidden = nil
		if len(*j.Hidden) > limits.FileLayers {
			j.fail(fmt.Errorf("hidden must list from 0 to %d layers, not %d", limits.FileLayers, len(*j.Hidden)))
		}
		for _, size := range *j.Hidden {
			hidden = append(hidden, int(j.number("hidden", &size, 0)))
		}
	}
	f := choice(&j.checker, "activation", j.Activation, nn.Tanh, nn.Trainable...)
	output = j.output(output)
	loss := nn.Squared
	if classes && nn.CrossEntropy.Check(output) == nil {
		loss = nn.CrossEntropy
	}
	t := &mlp.Trainer{
		Loss:      choice(&j.checker, "loss", j.Loss, loss, nn.Squared, nn.CrossEntropy),
		Batch:     int(j.number("batch", j.Batch, float64(defaults.Batch))),
		Order:     j.order(true),
		Optimizer: j.optimizer(defaults),
	}
	j.checkOutput(t.Loss, output, outputs)
	if j.err != nil {
		return nil
	}
	t.Net = experiment.StartingNetwork(inputs, hidden, outputs, f, output, j.seed)
	var slots []slot
	for l, layer := range t.Net.Layers {
		number := strconv.Itoa(l + 1)
		slots = append(slots,
			slot{"W" + number, []int{layer.Outputs, layer.Inputs}, layer.Weights(t.Net.Params)},
			slot{"b" + number, []int{layer.Outputs}, layer.Biases(t.Net.Params)})
	}
	j.fail(loadWeights(j.Weights, slots...))
	return t
}
