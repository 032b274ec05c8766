import { Component, type ReactNode } from "react";
import { TroublePage } from "./Trouble";

export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <TroublePage title="This page could not be shown" onRetry={() => location.reload()}>
        Your work is saved. If it happens again, please report this: {error.message}
      </TroublePage>
    );
  }
}
