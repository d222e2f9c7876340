%% The record of inet:gethostbyname/1.
-record(hostent, {h_name, h_aliases = [], h_addrtype, h_length, h_addr_list = []}).
