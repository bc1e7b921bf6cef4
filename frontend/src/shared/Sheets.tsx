import type { JSX, ReactNode } from 'react'
import type { ReportData, Sheet } from './api'
import { Plot } from './Plot'
import { Table } from './Table'

interface SheetsProps {
  insights: ReportData
  /** Stands in the place of the first table's rows, if it has none. */
  nothing: string
  children?: ReactNode
}

/** A page of charts and tables that Go has worded. */
export function Sheets({ insights: { plots, sheets }, nothing, children }: SheetsProps): JSX.Element {
  return (
    <div className="page" tabIndex={0} role="region" aria-label="Figures">
      {children}
      {plots.length > 0 && (
        <div className="grid">
          {plots.map((plot) => (
            <Plot key={plot.title} plot={plot} />
          ))}
        </div>
      )}
      {sheets.map(
        (sheet, i) => (i === 0 || sheet.rows.length > 0) && <Sheet key={sheet.title} sheet={sheet} nothing={nothing} />,
      )}
    </div>
  )
}

function Sheet({ sheet, nothing }: { sheet: Sheet; nothing: string }): JSX.Element {
  return (
    <section className="sheet" aria-label={sheet.title}>
      <h2>{sheet.title}</h2>
      <p className="muted">{sheet.rows.length > 0 ? sheet.note : nothing}</p>
      {sheet.rows.length > 0 && <Table head={sheet.head} rows={sheet.rows} words={sheet.words} />}
    </section>
  )
}
