package runfile

import (
	"errors"
	"fmt"

	"github.com/hyperplane/hyperplane/dataset"
	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/nn"
	"github.com/hyperplane/hyperplane/perceptron"
)

// adalineRate is the rate of an ADALINE file that gives none.
const adalineRate = 0.01

// neuronSamples returns the training samples, and the problem they come from if some are held out.
func (j *job) neuronSamples() ([]perceptron.Sample, *dataset.Problem, error) {
	set, err := j.set(experiment.NeuronSources, experiment.NeuronCount)
	switch {
	case err != nil:
		return nil, nil, err
	case set == nil:
		x, y, err := j.written(1, "a flat list of 0 and 1")
		if err != nil {
			return nil, nil, err
		}
		for i, class := range y.values {
			if class != 0 && class != 1 {
				return nil, nil, fmt.Errorf("data.y[%d] must be 0 or 1, not %g", i, class)
			}
		}
		return experiment.Samples(x.values, y.values, x.shape[1]), nil, nil
	case len(set.Classes) != 2:
		return nil, nil, fmt.Errorf("model %s needs a target with two classes, and column %s does not have two",
			j.Model, limits.Quote(set.Target))
	case j.table == nil:
		return experiment.Samples(set.X, set.Y, len(set.Inputs)), nil, nil
	}
	p := experiment.Prepare(set, experiment.TestShare, j.seed)
	return experiment.Samples(p.Train.X, p.Train.T, len(set.Inputs)), p, nil
}

// neuron returns the neuron before training, with what [job.neuronSamples] does.
func (j *job) neuron() (start perceptron.Neuron, samples []perceptron.Sample, problem *dataset.Problem, err error) {
	allowed := []string{"data", "rate", "epochs", "shuffle", "seed", "weights"}
	if j.Model == "adaline" {
		allowed = append(allowed, "batch", "loss", "optimizer")
		choice(&j.checker, "loss", j.Loss, nn.Squared, nn.Squared)
		choice(&j.checker, "optimizer", j.Optimizer, nn.SGD, nn.SGD)
	} else if j.number("batch", j.Batch, 1) == 1 {
		allowed = append(allowed, "batch")
	}
	j.fail(j.refuseAllBut("does not apply to model "+j.Model, allowed...))
	samples, problem, err = j.neuronSamples()
	if j.fail(err); j.err == nil && len(samples) == 0 {
		j.err = errors.New("data has no samples")
	}
	if j.err != nil {
		return start, nil, nil, j.err
	}
	inputs := len(samples[0].X)
	start, bias := experiment.StartingNeuron(inputs, j.seed), []float64{0}
	j.fail(loadWeights(j.Weights, slot{"w", []int{inputs}, start.W}, slot{"b", nil, bias}))
	start.B = bias[0]
	return start, samples, problem, j.err
}

func (j *job) trainNeuron() (experiment.Result, error) {
	start, samples, problem, err := j.neuron()
	if err != nil {
		return experiment.Result{}, err
	}
	train := j.trainPerceptron
	if j.Model == "adaline" {
		train = j.trainAdaline
	}
	result, trained, err := train(start, samples)
	if err == nil && problem != nil {
		result.ScoreNeuron(trained, problem)
	}
	return result, err
}

func bounded(n *perceptron.Neuron) func() bool {
	return func() bool { return nn.Bounded(n.W...) && nn.Bounded(n.B) }
}

func (j *job) trainPerceptron(start perceptron.Neuron, samples []perceptron.Sample) (experiment.Result, perceptron.Neuron, error) {
	t := &perceptron.Trainer{
		Neuron: start, Rule: perceptron.Rule{Rate: j.number("rate", j.Rate, experiment.NeuronRate)}, Order: j.order(j.table != nil),
	}
	if j.err == nil {
		j.err = j.run(func() bool { t.Epoch(samples); return t.Converged }, bounded(&t.Neuron))
	}
	if j.err != nil {
		return experiment.Result{}, start, j.err
	}
	return experiment.PerceptronResult(t, samples), t.Neuron, nil
}

func (j *job) trainAdaline(start perceptron.Neuron, samples []perceptron.Sample) (experiment.Result, perceptron.Neuron, error) {
	a := &perceptron.Adaline{
		Neuron: start, Rate: j.number("rate", j.Rate, adalineRate), Order: j.order(j.table != nil),
		Batch: int(j.number("batch", j.Batch, float64(experiment.PlaneNetwork.Batch))),
	}
	if j.err == nil {
		j.err = j.run(func() bool { a.Epoch(samples); return false }, bounded(&a.Neuron))
	}
	result := experiment.AdalineResult(a, samples)
	if j.err == nil && !nn.Bounded(*result.Loss) {
		j.err = diverged(a.Epochs)
	}
	return result, a.Neuron, j.err
}
