import type { JSX } from 'react'

/** Shows a sentence in which names stand between backticks. Nothing else in it is markup. */
export function Sentence({ children }: { children: string }): JSX.Element {
  const pieces = children.split('`')
  if (pieces.length % 2 === 0) return <>{children}</>
  return <>{pieces.map((piece, i) => (i % 2 === 1 ? <code key={i}>{piece}</code> : piece))}</>
}
