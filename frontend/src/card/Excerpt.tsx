import type { JSX } from 'react'
import type { ExcerptLine } from './api'

/** The code around a line, which is marked. */
export function Excerpt({ of }: { of: { line: number; excerpt: ExcerptLine[] | null } }): JSX.Element | null {
  if (!of.excerpt?.length) return null
  return (
    <pre className="excerpt">
      {of.excerpt.map(({ line, text }) => (
        <span key={line} className={line === of.line ? 'marked' : undefined}>
          <span className="muted">{line}</span>
          <span>{text}</span>
        </span>
      ))}
    </pre>
  )
}
