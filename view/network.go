package view

// Network is a diagram of layers of nodes, drawn from left to right.
type Network struct {
	Layers []Layer `json:"layers"`
	Select string  `json:"select,omitempty"` // the control that a click on a node sets to "layer,node"
	Shape  string  `json:"shape,omitempty"`  // the control that resizing sets
	// SelectEdge is the control that a click on an edge sets to "layer,to,from". It may be Select.
	SelectEdge string `json:"selectEdge,omitempty"`
	// SelectInputs lets the nodes of layer 0 be selected too.
	SelectInputs bool `json:"selectInputs,omitempty"`
	// The values of Shape that remove and add a layer.
	Shallower *string `json:"shallower,omitempty"`
	Deeper    *string `json:"deeper,omitempty"`
}

// Layer is one column of a network. A wide one folds into a grid.
type Layer struct {
	Title string `json:"title"`
	Nodes []Node `json:"nodes"`
	// The values of the network's Shape that remove and add a node here.
	Narrower *string `json:"narrower,omitempty"`
	Wider    *string `json:"wider,omitempty"`
	// Plain marks a column that is not neurons, such as the error. Its edges have no weights, and nothing in it can be selected.
	Plain bool `json:"plain,omitempty"`
}

// Node is one neuron or input.
type Node struct {
	Label string `json:"label,omitempty"` // beside it
	Color Color  `json:"color,omitempty"`
	Class *int   `json:"class,omitempty"` // colours its map as that class
	Lit   bool   `json:"lit,omitempty"`
	Glow  Color  `json:"glow,omitempty"` // when lit, in place of the activity's
	// Number, if set, stands for the node in a selection in place of its position.
	// It counts from 1, and lets a column show only some nodes of a layer.
	Number int `json:"number,omitempty"`
}

// Activity is the part of a network diagram that changes with each step.
type Activity struct {
	Layers []LayerActivity `json:"layers"`
	// Strongest is the weight that is drawn at full width.
	Strongest float64 `json:"strongest"`
	// Glow, if set, is painted under the lit edges and nodes, so that they read as one path.
	Glow Color `json:"glow,omitempty"`
}

// LayerActivity is one layer's values, and the edges that enter it.
type LayerActivity struct {
	Maps   *Maps    `json:"maps,omitempty"`   // a map in each node
	Values []string `json:"values,omitempty"` // or a number in each node
	Briefs []string `json:"briefs,omitempty"` // replace Values where the nodes are too small for them
	Notes  []string `json:"notes,omitempty"`  // under each node, where there is room
	Edges  Edges    `json:"edges"`
	// Ink is the colour of the notes and of the edges' labels, if they are not weights.
	Ink Color `json:"ink,omitempty"`
	// Remarks are several lines under each node, in place of a note. Those that do not fit are left off the end.
	Remarks [][]Remark `json:"remarks,omitempty"`
}

// Remark is one line under a node.
type Remark struct {
	Text  string `json:"text"`
	Color Color  `json:"color"`
}

// Edges run from nodes of the layer before. The slices have an element for each edge.
type Edges struct {
	From    []int    `json:"from,omitempty"`
	To      []int    `json:"to,omitempty"`
	Weights Coords   `json:"weights,omitempty"`
	Labels  []string `json:"labels,omitempty"` // if they do not all fit, only the lit ones are shown
	Lit     []int    `json:"lit,omitempty"`    // places of the edges to pick out; the rest fade
	Glows   []Color  `json:"glows,omitempty"`  // for each of Lit, in place of the activity's
}

// Add adds one edge.
func (e *Edges) Add(from, to int, weight float64) {
	e.From, e.To, e.Weights = append(e.From, from), append(e.To, to), append(e.Weights, weight)
}

// Network fills a network panel.
func (f *Frame) Network(panel string, n Network, activity func() Activity) {
	f.Put(panel, "network", n)
	PutDense(f, panel, "activity", activity)
}
