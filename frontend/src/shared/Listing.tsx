import type { JSX } from 'react'
import type { ChartPoint, ListingData } from './api'
import { Table } from './Table'

interface ListingProps {
  listing: ListingData
  /** The names are words, and not paths or ids. */
  plain?: boolean
  onPick: (pick: ChartPoint) => void
}

/** A table whose first column leads to the commits behind each row. */
export function Listing({ listing: { title, head, rows, empty }, plain, onPick }: ListingProps): JSX.Element {
  return (
    <section className="listing" aria-label={title}>
      <h3>{title}</h3>
      {rows.length === 0 ? (
        <p className="muted">{empty}</p>
      ) : (
        <Table
          head={head}
          words={1}
          rows={rows.map(({ cells: [name, ...numbers], note, pick }) => [
            <>
              <button className={plain ? 'link' : 'link place'} onClick={() => onPick(pick)}>
                {name}
              </button>{' '}
              {note && <span className="muted small">{note}</span>}
            </>,
            ...numbers,
          ])}
        />
      )}
    </section>
  )
}
