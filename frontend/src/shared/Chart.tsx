import { BarChart, LineChart } from 'echarts/charts'
import { GridComponent, LegendComponent, MarkLineComponent, TooltipComponent } from 'echarts/components'
import { init, use as register, type EChartsCoreOption, type EChartsType } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import { useEffect, useRef, useState, useSyncExternalStore, type JSX, type KeyboardEvent } from 'react'
import type { ChartPoint, PlotData } from './api'

register([BarChart, LineChart, GridComponent, LegendComponent, MarkLineComponent, TooltipComponent, SVGRenderer])

const darkScheme = matchMedia('(prefers-color-scheme: dark)')

function onSchemeChange(listener: () => void): () => void {
  darkScheme.addEventListener('change', listener)
  return () => darkScheme.removeEventListener('change', listener)
}

function themeOf(colour: (name: string) => string, fontFamily: string): object {
  const label = { color: colour('muted'), fontSize: 11 }
  const rule = { lineStyle: { color: colour('border') } }
  return {
    textStyle: { fontFamily },
    legend: { textStyle: label, itemWidth: 16, itemHeight: 8, selectedMode: false },
    tooltip: { backgroundColor: colour('raised'), borderColor: colour('border'), textStyle: { color: colour('text') } },
    categoryAxis: { axisLabel: label, axisLine: { ...rule, onZero: false }, axisTick: { show: false } },
    valueAxis: { axisLabel: label, splitLine: rule },
    bar: { barMaxWidth: 26, label: { ...label, fontSize: 10 } },
    markLine: { label, lineStyle: { color: colour('muted') }, silent: true },
  }
}

function tooltip(text: string): HTMLElement {
  const element = document.createElement('div')
  element.className = 'chart-tip'
  element.textContent = text
  return element
}

export interface ChartProps {
  plot: PlotData
  label?: string
  /** Called with a category that has commits behind it, chosen by a click or by the arrow keys and Enter. */
  onPick?: ((pick: ChartPoint) => void) | undefined
}

/** Draws options that go-echarts made, in the page's colours. */
export default function Chart({ plot, label, onPick }: ChartProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null)
  const chart = useRef<EChartsType>(null)
  const [focused, setFocused] = useState<number>()
  const dark = useSyncExternalStore(onSchemeChange, () => darkScheme.matches)
  useEffect(() => {
    if (!host.current) return
    const style = getComputedStyle(host.current)
    const colour = (name: string): string => style.getPropertyValue(`--${name}`).trim()
    const drawn = init(host.current, themeOf(colour, style.fontFamily), { renderer: 'svg' })
    const options = JSON.parse(plot.options) as EChartsCoreOption & { color: string[] }
    const formatter = ([first]: { dataIndex: number }[]): HTMLElement => tooltip(plot.tips[first?.dataIndex ?? 0] ?? '')
    drawn.setOption({
      ...options,
      color: options.color.map(colour),
      tooltip: { trigger: 'axis', confine: true, formatter },
    })
    const observer = new ResizeObserver(() => drawn.resize())
    observer.observe(host.current)
    chart.current = drawn
    return () => {
      observer.disconnect()
      drawn.dispose()
    }
  }, [plot, dark])

  const name = label ?? `${plot.title}. ${plot.spoken}`
  if (!onPick) return <div ref={host} className="chart" role="img" aria-label={name} />

  const choose = (index: number | undefined): void => {
    const pick = index === undefined ? undefined : plot.picks[index]
    if (pick && pick.count > 0) onPick(pick)
  }
  const hideTip = (): void => {
    chart.current?.dispatchAction({ type: 'updateAxisPointer', currTrigger: 'leave' })
    chart.current?.dispatchAction({ type: 'hideTip' })
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
    if (event.key === 'Enter') choose(focused)
    if (!step) return
    const filled = plot.picks.flatMap((pick, index) => (pick.count > 0 ? [index] : []))
    const next = focused === undefined ? filled.at(-1) : (filled[filled.indexOf(focused) + step] ?? focused)
    chart.current?.dispatchAction({ type: 'showTip', seriesIndex: 0, dataIndex: next })
    setFocused(next)
  }
  return (
    <div
      role="group"
      aria-label={`${plot.title}. The arrow keys choose a point, and Enter lists its commits.`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onBlur={hideTip}
      onWheel={hideTip}
      onPointerLeave={hideTip}
      onClick={(event) => {
        const x = event.clientX - event.currentTarget.getBoundingClientRect().left
        choose(chart.current?.convertFromPixel({ xAxisIndex: 0 }, x))
      }}
    >
      <div ref={host} className="chart pickable" role="img" aria-label={name} />
      <span className="unseen" role="status">
        {focused !== undefined && plot.tips[focused]}
      </span>
    </div>
  )
}
