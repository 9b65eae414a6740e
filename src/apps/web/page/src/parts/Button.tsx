import { hasKeyboard } from "../state/device";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  onClick(): unknown;
  icon?: IconName;
  /** Names in `style/controls.css`. With `bare`, only the icon is seen. */
  look?: string;
  shortcut?: string;
  disabled?: boolean;
  pressed?: boolean;
}

export function Button({ label, onClick, icon, look, shortcut, disabled, pressed }: Props) {
  const tip = shortcut && hasKeyboard.value ? `${label} (${shortcut})` : icon && label;
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      title={tip}
      disabled={disabled}
      aria-pressed={pressed}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      <span class="label">{label}</span>
    </button>
  );
}
