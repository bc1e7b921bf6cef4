import { BarChart } from 'echarts/charts'
import { GridComponent, LegendComponent, MarkLineComponent, TooltipComponent } from 'echarts/components'
import { init, use as register, type EChartsCoreOption } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import { useEffect, useRef, useSyncExternalStore, type JSX } from 'react'

register([BarChart, GridComponent, LegendComponent, MarkLineComponent, TooltipComponent, SVGRenderer])

const darkScheme = matchMedia('(prefers-color-scheme: dark)')

function onSchemeChange(listener: () => void): () => void {
  darkScheme.addEventListener('change', listener)
  return () => darkScheme.removeEventListener('change', listener)
}

function themeOf(element: HTMLElement): object {
  const style = getComputedStyle(element)
  const colour = (name: string): string => style.getPropertyValue(`--${name}`).trim()
  const label = { color: colour('muted'), fontSize: 11 }
  const rule = { lineStyle: { color: colour('border') } }
  return {
    color: ['series-1', 'series-2', 'series-3'].map(colour),
    textStyle: { fontFamily: style.fontFamily },
    legend: { textStyle: label, itemWidth: 10, itemHeight: 10 },
    tooltip: { backgroundColor: colour('raised'), borderColor: colour('border'), textStyle: { color: colour('text') } },
    categoryAxis: { axisLabel: label, axisLine: rule, axisTick: { show: false } },
    valueAxis: { axisLabel: label, splitLine: rule, splitNumber: 2 },
    bar: { barMaxWidth: 26, label: { ...label, fontSize: 10 }, labelLayout: { hideOverlap: true } },
    markLine: { label, lineStyle: { color: colour('muted') }, silent: true },
  }
}

/** Draws options that go-echarts made, in the page's colours. */
export default function Chart({ options, label }: { options: string; label: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null)
  const dark = useSyncExternalStore(onSchemeChange, () => darkScheme.matches)
  useEffect(() => {
    if (!host.current) return
    const chart = init(host.current, themeOf(host.current), { renderer: 'svg' })
    chart.setOption(JSON.parse(options) as EChartsCoreOption)
    const observer = new ResizeObserver(() => chart.resize())
    observer.observe(host.current)
    return () => {
      observer.disconnect()
      chart.dispose()
    }
  }, [options, dark])
  return <div ref={host} className="chart" role="img" aria-label={label} />
}
