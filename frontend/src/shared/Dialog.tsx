import { useEffect, useRef, type JSX, type ReactNode } from 'react'
import { createPortal } from 'react-dom'

interface DialogProps {
  label: string
  className?: string
  onClose: () => void
  /** Makes the content a form. */
  onSubmit?: () => void
  children: ReactNode
}

/** A modal that is open while it is mounted. The browser traps focus and closes it on Escape. */
export function Dialog({ label, className, onClose, onSubmit, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => {
    const opener = document.activeElement
    if (dialog.current?.open === false) dialog.current.showModal()
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
    }
  }, [])
  // Inside a screen, it would take on that screen's styles.
  return createPortal(
    <dialog
      ref={dialog}
      aria-label={label}
      className={className}
      onClose={(event) => {
        // React passes on the closing of a dialog inside this one.
        if (event.target === event.currentTarget) onClose()
      }}
      onClick={(event) => {
        if (event.target === event.currentTarget) onClose()
      }}
    >
      {onSubmit ? (
        <form
          onSubmit={(event) => {
            event.preventDefault()
            onSubmit()
          }}
        >
          {children}
        </form>
      ) : (
        <div>{children}</div>
      )}
    </dialog>,
    document.body,
  )
}

/** A ref for a heading that takes the first focus, where the first control would act or pop up its choices. */
export function startHere(heading: HTMLElement | null): void {
  if (heading) Object.assign(heading, { tabIndex: -1, autofocus: true })
}
