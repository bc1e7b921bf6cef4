import './states.css'
import { CircleAlert, Info, LoaderCircle, TriangleAlert } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { errorMessage } from './format'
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

export function Failure({ title, error, retry }: { title: string; error: unknown; retry: () => unknown }): JSX.Element {
  return (
    <div className="state" role="alert">
      <CircleAlert className="tone-poor" />
      <h2>{title}</h2>
      <p>
        <Sentence>{errorMessage(error)}</Sentence>
      </p>
      <button onClick={retry}>Try again</button>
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
export function Problem({ error }: { error: unknown }): JSX.Element | null {
  return error ? <Notice tone="poor">{errorMessage(error)}</Notice> : null
}

/** Announces what was done, once it is. */
export function Confirmation({ message }: { message: string | undefined }): JSX.Element {
  return (
    <div role="status" hidden={!message}>
      {message && <Notice>{message}</Notice>}
    </div>
  )
}
