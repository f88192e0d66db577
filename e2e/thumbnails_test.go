package e2e

import "testing"

// The neuron is tanh(x₁ + 2x₂). No turn or reflection of its picture has these four signs.
func TestANeuronsThumbnailHasTheAxesOfThePlot(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?hidden=1&edit=0:weight:1,0,0,1&edit=0:weight:1,0,1,2")
	b.until(`(() => {
		const canvas = document.querySelector("[data-panel=network] canvas");
		const node = document.querySelector("[aria-label^='Layer 1, neuron 1']")?.getBoundingClientRect();
		if (!node) return false;
		const whole = canvas.getBoundingClientRect(), zoom = canvas.width / whole.width;
		const sign = ([right, up]) => {
			const x = node.left - whole.left + node.width * (0.5 + 0.3 * right);
			const y = node.top - whole.top + node.height * (0.5 - 0.3 * up);
			const [red, , blue] = canvas.getContext("2d").getImageData(zoom * x, zoom * y, 1, 1).data;
			return Math.sign(blue - red);
		};
		return [[1, 0], [-1, 0], [-1, 1], [1, -1]].map(sign).join() === "1,-1,1,-1";
	})()`)
}
