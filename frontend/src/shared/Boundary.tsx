import type { JSX, ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { Failure } from './States'

interface BoundaryProps {
  /** Completes "… could not be shown". */
  what: string
  /** A fault is forgotten when this changes, such as when the user goes elsewhere. */
  resetKey?: unknown
  children: ReactNode
}

/** Keeps a fault in drawing one part of the window from blanking the rest. */
export function Boundary({ what, resetKey, children }: BoundaryProps): JSX.Element {
  return (
    <ErrorBoundary
      resetKeys={[resetKey]}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <Failure title={`${what} could not be shown`} error={error} retry={resetErrorBoundary} />
      )}
    >
      {children}
    </ErrorBoundary>
  )
}
