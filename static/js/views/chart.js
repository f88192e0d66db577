/** @import { Panel, View } from "../panels.js" */
/** @import { Chart } from "../wire.js" */
import { brief, make, one, raised } from "../dom.js";
import { color, scale, theme } from "../theme.js";
import { firstPicture } from "./canvas.js";
import { markedSeries, markLines } from "./markers.js";
import { chunk } from "./paint.js";
import { Pin } from "./pin.js";

const counts = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Returns a round number at or above a value, so that an axis grows in a few jumps. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 4, 6, 8].find((multiple) => multiple * power >= value) ?? 10);
}

/** Returns how many equal, round steps make up a number that roundUp gave. @param {number} end */
function divisions(end) {
  const leading = end.toExponential(0)[0];
  return { 1: 5, 3: 3, 6: 3 }[leading] ?? 4;
}

/** Lines and bars, drawn by ECharts from the options that the server built. @param {Panel} panel @returns {View} */
export default function chart(panel) {
  const { figure, picture } = panel;
  const source = one(figure, "script").textContent;
  const holder = picture.appendChild(make("div", { className: "echarts", role: "img" }));
  /** @type {ReturnType<typeof import("../../lib/echarts.js").init> | undefined} */
  let instance;
  /** @type {Chart | undefined} */
  let data;
  /** @type {{series: {type: string, name: string, lineStyle?: {type: string}}[], yAxis: {name: string, type: string}[]}} */
  let options;

  const pin = "pinnable" in figure.dataset ? new Pin(panel, style) : undefined;

  function style() {
    options = JSON.parse(source, (_, value) =>
      typeof value === "string" && value.startsWith("--") ? color(value.slice(2)) : value,
    );
    options.yAxis[0].type = data?.log ? "log" : "value";
    // Each series has a paler twin, which shows the run that is pinned.
    if (pin) options.series.push(...options.series.map((series) => Pin.twin(series)));
    const fontSize = Math.round(0.92 * scale.font);
    const nameTextStyle = { color: color("ink"), fontSize, fontWeight: 500 };
    const gutter = (data?.log ? 4.5 : 3.2) * fontSize; // room for a tick such as 0.0001
    instance?.setOption(options, { notMerge: true, silent: true });
    instance?.setOption({
      textStyle: { fontFamily: "Inter, system-ui, sans-serif" },
      grid: {
        left: gutter + 1.1 * fontSize,
        right: 1.4 * fontSize,
        top: 0.67 * fontSize,
        bottom: 2.9 * fontSize,
        outerBoundsMode: "none",
      },
      xAxis: { nameGap: 1.75 * fontSize, nameTextStyle, axisLabel: { fontSize, margin: 5, formatter: counts.format } },
      yAxis: {
        axisTick: { show: false },
        nameGap: gutter,
        nameMoveOverlap: false, // long numbers would push the name off the picture
        nameTextStyle,
        axisLabel: { fontSize, margin: 5, formatter: (/** @type {number} */ v) => raised(brief(v, 3)) },
      },
      // An HTML tooltip needs inline styles, which the page's security policy forbids.
      tooltip: {
        renderMode: "richText",
        confine: true,
        backgroundColor: color("panel"),
        borderColor: color("line"),
        textStyle: { color: color("ink"), fontSize },
        valueFormatter: (/** @type {number} */ value) => raised(brief(value, 4)),
      },
      series: options.series.map(({ type }) =>
        type === "bar" ? { barMaxWidth: 26, barMinHeight: 1.5 } : { lineStyle: { width: 2 * scale.unit } },
      ),
    });
    draw();
  }

  /** @returns {void} */
  function draw() {
    if (!instance || !data) return;
    const { log = false, y = options.yAxis[0].name } = data;
    // ECharts forgets an axis's options when its type changes.
    if (log !== (options.yAxis[0].type === "log")) return style();
    const all = [...data.series, ...(pin?.seriesBeside(data) ?? [])];
    const series = all.map((flat) => chunk(flat ?? [], 2).filter(([, value]) => !log || value > 0));
    const bars = options.series.some(({ type }) => type === "bar");
    const last = Math.max(0, ...series.map((points) => points.at(-1)?.[0] ?? 0));
    const end = roundUp(Math.max(bars ? 6 : 10, last + (bars ? 1 : 0)));
    // A series of one number is a level, which runs from edge to edge.
    all.forEach((flat, i) => {
      if (flat?.length === 1 && (!log || flat[0] > 0)) series[i] = [0, end].map((x) => [x, flat[0]]);
    });
    const empty = series.every((points) => points.length === 0);
    const lines = options.series.slice(0, data.series.length);
    const markers = markLines(
      panel.legend,
      lines.map(({ name, lineStyle }, i) => ({ name, style: series[i].length > 0 ? lineStyle?.type : undefined })),
    );
    if (pin) markers.push(...lines.map(() => Pin.marker));
    instance.setOption({
      xAxis: { min: 0, max: end, interval: end / divisions(end), containShape: false },
      yAxis: {
        type: log ? "log" : "value",
        name: y,
        nameTextStyle: {
          fontSize: Math.min(0.92 * scale.font, (1.85 * (instance.getHeight() - 2.2 * scale.font)) / y.length),
        },
        min: empty && !log ? 0 : null,
        max: data.top ?? (empty ? 4 : null),
        interval: data.top ? data.top / 4 : null,
      },
      // A line of one point would not be seen.
      series: series.map((points, i) =>
        markers[i] === undefined
          ? { data: points, showSymbol: points.length === 1, symbol: "circle", symbolSize: 6 }
          : markedSeries(points, markers[i], end),
      ),
    });
  }

  void firstPicture.then(async () => {
    const { init } = await import("../../lib/echarts.js");
    let ratio = 0;
    const start = () => {
      // ECharts keeps the sharpness that it began with.
      if (ratio !== scale.ratio) {
        ratio = scale.ratio;
        instance?.dispose();
        const [width, height] = [picture.clientWidth || 300, picture.clientHeight || 150];
        instance = init(holder, null, { width, height, devicePixelRatio: ratio });
      }
      style();
    };
    start();
    theme.addEventListener("change", start);
    new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        if (width === 0) return;
        instance?.resize({ width, height });
        draw();
      },
    ).observe(picture);
  });
  return (layers, fresh) => {
    data = layers.chart;
    pin?.follow(layers);
    if (fresh.has("chart")) draw();
  };
}
