import { lazy, Suspense, useEffect, useRef, useState, type JSX } from 'react'
import type { ChartProps } from './Chart'

// ECharts is most of the page's code, and the first screen needs none of it.
const Chart = lazy(() => import('./Chart'))

/** A chart under its title and note. One that is `deferred` is drawn when it is scrolled to. */
export function Plot({ deferred = false, ...chart }: ChartProps & { deferred?: boolean }): JSX.Element {
  const { title, note } = chart.plot
  const [waiting, setWaiting] = useState(deferred)
  const gap = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!waiting || !gap.current) return
    const observer = new IntersectionObserver((entries) => setWaiting(!entries.some((entry) => entry.isIntersecting)))
    observer.observe(gap.current)
    return () => observer.disconnect()
  }, [waiting])
  return (
    <figure className="plot">
      <figcaption>
        {title && <strong>{title}</strong>} <span className="muted small">{note}</span>
      </figcaption>
      <Suspense fallback={<div className="chart" />}>
        {waiting ? (
          <div ref={gap} className="chart" role="img" aria-label={chart.label ?? title} />
        ) : (
          <Chart {...chart} />
        )}
      </Suspense>
    </figure>
  )
}
