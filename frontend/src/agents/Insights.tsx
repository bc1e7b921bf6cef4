import type { JSX } from 'react'
import { backend, type report } from '../api'
import { Answer } from '../shared/Answer'
import { Plot } from '../shared/Plot'
import { useRecorded } from './queries'

const NOTHING = {
  tools: 'No run has used two tools in a row.',
  calibration:
    'No run has reported a confidence. An agent’s last message can state one, or the ingest command can be given one.',
  stats: 'There are none.',
}

export function Insights({ tab, agentType }: { tab: keyof typeof NOTHING; agentType: string }): JSX.Element {
  const insights = useRecorded([tab, agentType], () => backend.Insights(tab, agentType))
  return (
    <Answer query={insights} what="the figures">
      {({ plots, sheets }) => (
        <div className="page" tabIndex={0} role="region" aria-label="Figures">
          {plots.length > 0 && (
            <div className="grid">
              {plots.map((plot) => (
                <Plot key={plot.title} plot={plot} />
              ))}
            </div>
          )}
          {sheets.map((sheet) => (
            <Sheet key={sheet.title} sheet={sheet} nothing={NOTHING[tab]} />
          ))}
        </div>
      )}
    </Answer>
  )
}

function Sheet({ sheet, nothing }: { sheet: report.Sheet; nothing: string }): JSX.Element {
  const align = (column: number): string => (column < sheet.words ? '' : 'numeric')
  return (
    <section className="sheet" aria-label={sheet.title}>
      <h2>{sheet.title}</h2>
      <p className="muted">{sheet.rows.length > 0 ? sheet.note : nothing}</p>
      {sheet.rows.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              {sheet.head.map((title, column) => (
                <th key={title} className={align(column)}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sheet.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className={align(column)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  )
}
