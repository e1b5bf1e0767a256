import { Component, type ReactNode } from "react";
import { Button } from "./Button.tsx";

interface State {
  error?: Error;
}

export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="notice-page" role="alert">
        <h1>This page stopped</h1>
        <p className="prose">{this.state.error.message}</p>
        <p className="prose">Saved work is not affected.</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </div>
    );
  }
}
