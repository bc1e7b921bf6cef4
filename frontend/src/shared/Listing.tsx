import type { JSX } from 'react'
import type { report } from '../api'

interface ListingProps {
  listing: report.Listing
  onPick: (pick: report.Pick) => void
}

/** A table whose first column leads to the commits behind each row. */
export function Listing({ listing: { title, head, rows, empty }, onPick }: ListingProps): JSX.Element {
  return (
    <section className="listing" aria-label={title}>
      <h3>{title}</h3>
      {rows.length === 0 ? (
        <p className="muted">{empty}</p>
      ) : (
        <table className="table">
          <thead>
            <tr>
              {head.map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells: [name, ...numbers], note, pick }) => (
              <tr key={name}>
                <td>
                  <button className="link place" onClick={() => onPick(pick)}>
                    {name}
                  </button>{' '}
                  {note && <span className="muted small">{note}</span>}
                </td>
                {numbers.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  )
}
