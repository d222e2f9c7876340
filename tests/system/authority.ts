// Certificates for tests, made as they run: NAME.pem and NAME.key in a scratch directory.
import type { Scratch } from "../runner/harness.ts";
import { succeed } from "../runner/process.ts";

const HOME = "DNS:localhost,IP:127.0.0.1";

/** `ca` is the authority. Of those that it could vouch for, only `good` is good for the loopback address. */
export async function makeCertificates(scratch: Scratch): Promise<void> {
  const make = (name: string, flags: string) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout ${name}.key`;
    const words = `req -x509 ${key} -subj /CN=${name} -out ${name}.pem ${flags}`.trim().split(" ");
    return succeed("openssl", words, { cwd: scratch.path(".") });
  };
  const issue = (name: string, issuer: string, names: string, dates = "") => {
    const extensions = `-addext basicConstraints=CA:false -addext subjectAltName=${names}`;
    return make(name, `-CA ${issuer}.pem -CAkey ${issuer}.key ${extensions} ${dates}`);
  };
  await Promise.all(["ca", "other_ca"].map((name) => make(name, "-addext basicConstraints=critical,CA:true")));
  await Promise.all([
    issue("good", "ca", HOME),
    issue("named", "ca", "DNS:named.test"),
    issue("stranger", "other_ca", HOME),
    issue("expired", "ca", HOME, "-not_before 20200101000000Z -not_after 20200102000000Z"),
  ]);
}
