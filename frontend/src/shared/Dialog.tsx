import { useEffect, useRef, type JSX, type ReactNode } from 'react'

interface DialogProps {
  label: string
  className?: string
  onClose: () => void
  children: ReactNode
}

/** A modal that is open while it is mounted. The browser traps focus and closes it on Escape. */
export function Dialog({ label, className, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => {
    const opener = document.activeElement
    if (dialog.current?.open === false) dialog.current.showModal()
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
    }
  }, [])
  return (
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
      <div>{children}</div>
    </dialog>
  )
}
