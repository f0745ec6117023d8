import { useQuery } from '@tanstack/react-query';
import { Building2, ChevronsUpDown } from 'lucide-react';
import { useLocation } from 'react-router';
import { addressIn, bindingOf, can, fleetClient, useMe, useTenant } from '../api/index.js';
import { DialogButton, Field, textOf } from '../ui/index.js';

const SUGGESTED_TENANTS = 30;

/** A tenant is only a name on its data, so there is no list of them. Those that have called a model are known. */
function Suggestions({ path }: { path: string }) {
  const { data } = useQuery({
    queryKey: ['tenants'],
    queryFn: () => fleetClient.budgets.usage({ groupBy: ['tenant'], limit: SUGGESTED_TENANTS }),
  });
  const names = new Set(['default', ...(data?.items.flatMap(({ tenant }) => tenant ?? []) ?? [])]);
  return (
    <div className="row">
      {[...names].map((name) => (
        <a key={name} className="button tenant-link" href={addressIn(name, path)}>
          <span className="truncate">{name}</span>
        </a>
      ))}
    </div>
  );
}

export function TenantPicker() {
  const me = useMe();
  const tenant = useTenant();
  // The same section, but not the same task or room, which the other tenant does not have.
  const path = `/${useLocation().pathname.split('/')[1] ?? ''}`;
  const name = <span className="truncate">{tenant}</span>;
  if (me.tenant !== null) {
    return (
      <p className="sidebar-tenant" title="The tenant of your key">
        <Building2 /> {name}
      </p>
    );
  }

  function open(form: FormData) {
    location.assign(addressIn(textOf(form, 'tenant') || 'default', path));
    return Promise.resolve();
  }
  const children = (
    <>
      {name} <ChevronsUpDown />
    </>
  );
  return (
    <DialogButton
      button={{ className: 'sidebar-pick', icon: Building2, 'aria-label': `Tenant: ${tenant}`, children }}
      title="Show another tenant"
      verb="Show"
      action={open}
    >
      <Field label="Tenant">
        <input name="tenant" required autoCapitalize="off" />
      </Field>
      {can(me, 'read') && !bindingOf(me) && <Suggestions path={path} />}
    </DialogButton>
  );
}
