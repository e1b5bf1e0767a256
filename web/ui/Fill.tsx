import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

export interface Size {
  width: number;
  height: number;
}

interface Props {
  children(size: Size): ReactNode;
  className?: string;
}

/** Takes the room that is left and tells its children how much that is, so text is never scaled. */
export function Fill({ children, className = "" }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = (): void =>
      setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} className={`fill ${className}`}>
      {size && size.width > 0 && children(size)}
    </div>
  );
}
