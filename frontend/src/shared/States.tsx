import './states.css'
import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { errorMessage } from './errors'
import { RemedyFor } from './Remedies'
import { Sentence } from './Sentence'

export function Empty({ title, children }: { title: string; children?: ReactNode }): JSX.Element {
  return (
    <div className="state">
      <h2>{title}</h2>
      {children}
    </div>
  )
}

export function Loading({ children }: { children: string }): JSX.Element {
  return (
    <div className="state loading" role="status">
      <LoaderCircle className="spin" />
      <p>{children}</p>
    </div>
  )
}

interface FailureProps {
  title: string
  error: unknown
  retry: () => unknown
  /** More ways on. */
  children?: ReactNode
}

export function Failure({ title, error, retry, children }: FailureProps): JSX.Element {
  return (
    <div className="state" role="alert">
      <CircleAlert className="tone-poor" />
      <h2>{title}</h2>
      <p>
        <Sentence>{errorMessage(error)}</Sentence>
      </p>
      <div className="row">
        <RemedyFor error={error} />
        {children}
        <button onClick={retry}>Try again</button>
      </div>
    </div>
  )
}

const NOTICE_ICONS = { neutral: Info, fair: TriangleAlert, poor: CircleAlert }

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS
  action?: ReactNode
  children: ReactNode
}

export function Notice({ tone = 'neutral', action, children }: NoticeProps): JSX.Element {
  const Icon = NOTICE_ICONS[tone]
  return (
    <div className={`notice tone-${tone}`} role={tone === 'poor' ? 'alert' : 'note'}>
      <Icon />
      <div>{typeof children === 'string' ? <Sentence>{children}</Sentence> : children}</div>
      {action}
    </div>
  )
}

/** Says why something failed, if it did. */
export function Problem({ error, dismiss }: { error: unknown; dismiss?: () => void }): JSX.Element | null {
  if (!error) return null
  const actions = (
    <>
      <RemedyFor error={error} />
      {dismiss && (
        <button className="link" onClick={dismiss}>
          Dismiss
        </button>
      )}
    </>
  )
  return (
    <Notice tone="poor" action={actions}>
      {errorMessage(error)}
    </Notice>
  )
}

/** Announces what was done, once it is. */
export function Confirmation({ message }: { message: string | undefined }): JSX.Element {
  return (
    <div role="status" hidden={!message}>
      {message && <Notice>{message}</Notice>}
    </div>
  )
}
