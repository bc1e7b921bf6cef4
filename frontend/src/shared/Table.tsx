import type { JSX, ReactNode } from 'react'

interface TableProps {
  head: string[]
  rows: ReactNode[][]
  /** The index of a row to mark as the present one. */
  current?: number
}

export function Table({ head, rows, current }: TableProps): JSX.Element {
  return (
    <table className="table">
      <thead>
        <tr>
          {head.map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} aria-current={row === current}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
