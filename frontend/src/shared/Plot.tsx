import { lazy, Suspense, type JSX } from 'react'
import type { ChartProps } from './Chart'

// ECharts is most of the page's code, and the first screen needs none of it.
const Chart = lazy(() => import('./Chart'))

/** A chart under its title and note. */
export function Plot(props: ChartProps): JSX.Element {
  const { title, note } = props.plot
  return (
    <figure className="plot">
      <figcaption>
        {title && <strong>{title}</strong>} <span className="muted small">{note}</span>
      </figcaption>
      <Suspense fallback={<div className="chart" />}>
        <Chart {...props} />
      </Suspense>
    </figure>
  )
}
