import { createContext, useContext, type JSX, type ReactNode } from 'react'
import { readError, type Remedy } from './errors'

const LABELS: Record<Remedy, string> = {
  settings: 'Open Settings',
  resetSettings: 'Set it aside, and use the defaults',
  commits: 'Show the commits',
  restore: 'Restore a backup…',
  evaluateAgain: 'Evaluate again',
}

type Handlers = Partial<Record<Remedy, () => void>>

const RemedyContext = createContext<Handlers>({})

/** Adds to the remedies that errors inside it can offer. */
export function Remedies({ children, ...handlers }: Handlers & { children: ReactNode }): JSX.Element {
  const outer = useContext(RemedyContext)
  return <RemedyContext value={{ ...outer, ...handlers }}>{children}</RemedyContext>
}

/** The button for a remedy, where one can be offered. */
export function RemedyButton({ remedy }: { remedy: Remedy }): JSX.Element | null {
  const handler = useContext(RemedyContext)[remedy]
  if (!handler) return null
  return (
    <button type="button" onClick={handler}>
      {LABELS[remedy]}
    </button>
  )
}

/** The way on that an error names, if it names one. */
export function RemedyFor({ error }: { error: unknown }): JSX.Element | null {
  const { remedy } = readError(error)
  return remedy ? <RemedyButton remedy={remedy} /> : null
}
