(
    name: "Cable",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                // Each is a place in the world, and its distance along the cable.
                (name: "points", kind: Vector4Array(value: [], max_len: 33)),
                (name: "lit", kind: Vector2(value: (0.0, 0.0))),
                (name: "brightness", kind: Float(value: 0.0)),
                (name: "seconds", kind: Float(value: 0.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: One,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: Zero,
                        alpha_dfactor: One,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add)
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 7) in vec4 colourAndGlow;

                out vec3 colour;
                out vec3 fromEye;
                out float metres;
                out float share;
                out float side;
                flat out float toNearerEnd;

                void main()
                {
                    const int LAST = 32;
                    int index = int(vertexPosition.x + 0.5);
                    vec4 point = properties.points[index];
                    vec3 along = properties.points[min(index + 1, LAST)].xyz - properties.points[max(index - 1, 0)].xyz;
                    vec3 eye = fyrox_cameraData.position;
                    fromEye = point.xyz - eye;
                    vec3 across = cross(along, fromEye);
                    across /= max(length(across), 1e-6);

                    colour = pow(colourAndGlow.rgb, vec3(2.2));
                    metres = point.w;
                    share = point.w / max(properties.points[LAST].w, 1e-3);
                    side = vertexPosition.y;
                    toNearerEnd = min(distance(eye, properties.points[0].xyz), distance(eye, properties.points[LAST].xyz));
                    // It widens with distance, so that it stays a few pixels across.
                    float halfWidth = 0.05 + 0.006 * length(fromEye);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(point.xyz + across * side * halfWidth, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 colour;
                in vec3 fromEye;
                in float metres;
                in float share;
                in float side;
                flat in float toNearerEnd;

                out vec4 FragColor;

                // 1 inside a shape whose edge is at 0, and 0 outside.
                float inside(float edge) {
                    return clamp(0.5 - edge / max(fwidth(edge), 1e-4), 0.0, 1.0);
                }

                void main()
                {
                    float across = abs(side);
                    float isLit = properties.brightness * step(properties.lit.x, share) * step(share, properties.lit.y);

                    // Off, it is a row of beads that creep toward the target. Their dark rims show on a pink sky.
                    float bead = abs(fract(2.0 * metres - 0.5 * properties.seconds) - 0.5) * 2.0;
                    float edge = 2.0 * bead + 1.2 * across - 1.0;
                    vec4 off = vec4(colour * mix(0.12, 0.8, inside(edge + 0.45)), 1.0) * 0.9 * inside(edge);

                    // On, it is an unbroken line with a white core, and arrowheads race along it.
                    float arrow = pow(1.0 - fract(0.4 * metres - 2.5 * properties.seconds), 5.0);
                    float line = inside(across - 0.42 - 0.55 * arrow);
                    float core = inside(across - 0.12 - 0.5 * arrow);
                    float glow = 0.35 * (1.0 - across);
                    vec4 on = vec4(mix(1.3 * colour, vec3(1.3, 1.0, 1.2), core), 1.0) * max(line, glow);

                    // It thins out close by, so that walking through it does not flash. Far from the
                    // eye and from both its ends, it would only be clutter.
                    float near = smoothstep(1.0, 3.0, length(fromEye));
                    float far = 1.0 - smoothstep(25.0, 50.0, min(toNearerEnd, length(fromEye)));
                    FragColor = mix(off, on, isLit) * near * far;
                }
            "#,
        )
    ],
)
