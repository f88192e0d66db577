package mlp

import "github.com/hyperplane/hyperplane/nn"

// Trainer fits a network to samples by gradient descent. Set the exported fields
// and call Epoch as often as you like; after the first, it allocates nothing.
type Trainer struct {
	Net       *Network
	Loss      nn.Loss
	Optimizer nn.Optimizer
	Batch     int // samples for each update; 0 means all of them
	Order     nn.Order
	Epochs    int // completed so far

	// Yield, if set, is called after each batch, so that a long epoch can share its processor.
	Yield func()

	pass   Pass
	x, t   []float64
	mean   []float64
	blocks []nn.Block
}

// Clone returns a trainer that will take the same steps as tr, and shares nothing with it.
func (tr *Trainer) Clone() *Trainer {
	return &Trainer{
		Net: tr.Net.Clone(), Loss: tr.Loss, Optimizer: tr.Optimizer.Clone(),
		Batch: tr.Batch, Order: tr.Order.Clone(), Epochs: tr.Epochs,
	}
}

// Epoch visits every sample once, and updates the network after each batch.
// A short last batch is averaged over its own size.
func (tr *Trainer) Epoch(x, t []float64) {
	order := tr.Order.Of(len(x)/tr.Net.Inputs(), tr.Epochs)
	tr.findTrainable()
	for len(order) > 0 {
		size := len(order)
		if tr.Batch > 0 {
			size = min(size, tr.Batch)
		}
		batch := order[:size]
		order = order[size:]

		tr.Optimizer.Update(tr.Net.Params, tr.gradient(x, t, batch), tr.blocks)
		tr.yield()
	}
	tr.Epochs++
}

// gradient returns the mean gradient of a batch. A pass holds every neuron's values
// for each of its samples, so a large batch is taken in pieces.
func (tr *Trainer) gradient(x, t []float64, batch []int) []float64 {
	const piece = 2048
	if len(batch) <= piece {
		tr.pass.Forward(tr.Net, tr.rows(&tr.x, x, batch, tr.Net.Inputs()))
		tr.pass.Backward(tr.Net, tr.Loss, tr.rows(&tr.t, t, batch, tr.Net.Output().Outputs))
		return tr.pass.Grads
	}
	tr.mean = resize(tr.mean, len(tr.Net.Params))
	clear(tr.mean)
	for start := 0; start < len(batch); start += piece {
		part := batch[start:min(start+piece, len(batch))]
		nn.AddScaled(tr.mean, float64(len(part))/float64(len(batch)), tr.gradient(x, t, part))
		tr.yield()
	}
	return tr.mean
}

func (tr *Trainer) yield() {
	if tr.Yield != nil {
		tr.Yield()
	}
}

func (tr *Trainer) findTrainable() {
	tr.blocks = tr.blocks[:0]
	for _, layer := range tr.Net.Layers {
		if !layer.Frozen {
			tr.blocks = append(tr.blocks,
				nn.Block{Start: layer.start, End: layer.biasStart},
				nn.Block{Start: layer.biasStart, End: layer.end, Bias: true})
		}
	}
}

// rows returns the chosen rows of m side by side, copying them to a buffer if they are shuffled.
func (tr *Trainer) rows(buffer *[]float64, m []float64, chosen []int, width int) []float64 {
	if !tr.Order.Shuffle {
		return m[chosen[0]*width:][:len(chosen)*width]
	}
	batch := resize(*buffer, len(chosen)*width)
	for i, row := range chosen {
		to := batch[i*width:][:width]
		for j, v := range m[row*width:][:width] { //nolint:staticcheck // most rows are too short for copy to pay
			to[j] = v
		}
	}
	*buffer = batch
	return batch
}
