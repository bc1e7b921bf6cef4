import type { JSX } from 'react'
import { errorMessage } from './errors'
import type { Autosave } from './useAutosave'

export function Saved({ autosave }: { autosave: Omit<Autosave<never>, 'put'> }): JSX.Element {
  if (autosave.state !== 'failed') {
    return (
      <span className="muted small" role="status">
        {autosave.state === 'saved' ? 'Saved' : 'Saving…'}
      </span>
    )
  }
  return (
    <span className="problem" role="alert">
      Not saved. {errorMessage(autosave.error)}{' '}
      <button className="link" onClick={() => void autosave.flush()}>
        Try again
      </button>
    </span>
  )
}
