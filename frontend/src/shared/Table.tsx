import type { JSX, ReactNode } from 'react'

/** A cell this short is a date, a figure or a name, and reads badly on two lines. */
const BRIEF = 18

interface TableProps {
  head: string[]
  rows: ReactNode[][]
  /** How many columns hold words. Those after them hold numbers. */
  words?: number
  /** The index of a row to mark as the present one. */
  current?: number
}

export function Table({ head, rows, words = head.length, current }: TableProps): JSX.Element {
  const kindOf = (column: number, cell?: ReactNode): string | undefined => {
    if (column >= words) return 'numeric'
    return typeof cell === 'string' && cell.length <= BRIEF ? 'brief' : undefined
  }
  return (
    <table className="table">
      <thead>
        <tr>
          {head.map((title, column) => (
            <th key={title} className={kindOf(column)}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} aria-current={row === current}>
            {cells.map((cell, column) => (
              <td key={column} className={kindOf(column, cell)}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
