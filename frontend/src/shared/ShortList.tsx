import { useState, type JSX } from 'react'
import { number } from './format'

/** Shows the first few of its items, and the rest when asked. */
export function ShortList({ most, children }: { most: number; children: JSX.Element[] }): JSX.Element {
  const [all, setAll] = useState(false)
  const isCut = !all && children.length > most + 1
  return (
    <ul className="short-list">
      {isCut ? children.slice(0, most) : children}
      {isCut && (
        <li>
          <button className="link small" onClick={() => setAll(true)}>
            Show {number(children.length - most)} more
          </button>
        </li>
      )}
    </ul>
  )
}
