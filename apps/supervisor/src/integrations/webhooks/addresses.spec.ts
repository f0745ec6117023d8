import { kindOf, mayReach } from './addresses.js';

const KINDS = {
  public: '8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808',
  loopback: '127.0.0.1 127.255.0.3 ::1 ::ffff:127.0.0.1 ::ffff:7f00:1 64:ff9b::7f00:1',
  private: '10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fd12::1 ::ffff:10.0.0.1 64:ff9b::a00:1',
  reserved: `0.0.0.0 0.1.2.3 :: 169.254.169.254 ::ffff:169.254.169.254 fe80::1 fe80::1%eth0 fec0::1 224.0.0.1 ff02::1
    255.255.255.255 240.0.0.1 198.18.0.1 192.0.0.192 ::7f00:1 2002:7f00:1:: 2001::1 64:ff9b:1::1
    100.100.100.200 168.63.129.16 fd00:ec2::254 fd00:0ec2:0:0:0:0:0:0254`,
};

test.each(Object.entries(KINDS))('addresses that are %s', (kind, addresses) => {
  expect(addresses.split(/\s+/).filter((address) => kindOf(address) !== kind)).toEqual([]);
});

test.each([
  [[], 'example.com', '8.8.8.8', true],
  [[], 'example.com', '10.0.0.1', false],
  [['loopback'], 'example.com', '::1', true],
  [['loopback'], 'example.com', '10.0.0.1', false],
  [['private'], 'example.com', '10.0.0.1', true],
  [['private'], 'example.com', '127.0.0.1', false],
  [['private'], 'example.com', '169.254.169.254', false],
  [['private'], 'example.com', 'fd00:ec2::254', false],
  [['10.1.0.0/16'], 'example.com', '::ffff:10.1.2.3', true],
  [['10.1.0.0/16'], 'example.com', '10.2.0.1', false],
  [['10.1.0.0/16', 'fd12::/16'], 'example.com', 'fd12::1', true],
  [['10.1.2.3'], 'example.com', '10.1.2.3', true],
  [['10.1.2.3'], 'example.com', '10.1.2.4', false],
  [['hooks.internal'], 'hooks.internal.', '10.0.0.1', true],
  [['hooks.internal'], 'other.hooks.internal', '10.0.0.1', false],
  [['*.svc.cluster.local'], 'app.shop.svc.cluster.local', '10.0.0.1', true],
  [['*.svc.cluster.local'], 'app.shop.svc.cluster.local', '169.254.169.254', false],
  [['*.svc.cluster.local'], 'notsvc.cluster.local', '10.0.0.1', false],
])('with %j allowed, %s at %s: %s', (allowed, host, address, verdict) => {
  expect(mayReach(allowed, host, address)).toBe(verdict);
});
